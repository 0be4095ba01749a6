// A course that has no time zone yet gets the browser's own with its first date. To fill it in
// sooner would make it a change, which could replace the zone that a colleague has just chosen.
const zone = document.getElementById("field-zone");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;

if ([...zone.list.options].some(({ value }) => value === own)) {
  zone.placeholder = own;
  zone.form.addEventListener("input", ({ target }) => {
    if (target.type === "datetime-local") zone.value ||= own;
  });
}
