// The example host page of the first release's panels manual. Keep its imports and names as they are.
import { h, show } from "../shell/dom.js";
import { openHostPage } from "./frame.js";

const { api, main, watch } = await openHostPage();
const devices = await api.get("/api/devices");
watch((view) => show(main, h("section", { class: "panel" }, `${devices.length} devices, ${view.people.length} people`)));
