// What a picture needs of the page around it. An activity and an embedded picture each fill it in.
export const page = {
  address: "",
  commit() {}, // the answer that is being typed, if there is one
  press() {}, // make an edit that is written as `field=value`
  refresh() {},
  async settled() {}, // until earlier edits have arrived
  values() {}, // what a request must carry
};
