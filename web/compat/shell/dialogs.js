export {
  attempt,
  blockDoubleTap as settle,
  confirmDialog as confirmed,
  openDialog,
  toast as tell,
} from "../lib/dialogs.js";
