// Give the person a file that a script has made or fetched.
export function saveFile(file, name) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}
