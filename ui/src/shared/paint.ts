/** Call it in an effect. Laying the page out has WebKitGTK paint now instead of a frame later. */
export function paintNow() {
  document.body.getBoundingClientRect();
}
