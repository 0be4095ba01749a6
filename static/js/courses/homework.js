// A course that has no time zone yet is offered the browser's own.
const zone = document.getElementById("field-zone");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (!zone.value && [...zone.list.options].some(({ value }) => value === own)) zone.value = own;
