import "./auto-field.js";
import "./file-drop.js";
import "./page-poll.js";
import "./post-button.js";
import "./send-form.js";
import "./shortcuts.js";
import "./test-chat.js";
import "./utterance-text.js";
