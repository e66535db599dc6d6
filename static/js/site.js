// Every page loads this. Behaviour is delegated to the document, so swapped-in parts have it too.
import "./confirm.js";
import "./controls.js";
import "./requests.js";
import "./sign-in.js";
import "./tabs.js";
import "./time-zone.js";
