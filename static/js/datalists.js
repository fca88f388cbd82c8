// Chromium's tab crashes once `moveBefore` has moved a <datalist> that a text box uses, as a morph does between
// two intents. An ordinary move is safe, and loses only the focus within what it moves.

const { moveBefore } = Element.prototype;

if (moveBefore) {
  Element.prototype.moveBefore = function (node, before) {
    if (node.localName === "datalist" || node.querySelector?.("datalist")) this.insertBefore(node, before);
    else moveBefore.call(this, node, before);
  };
}
