import { offerKeys } from "./keys.js";
import { TableScreen } from "./table-screen.js";

offerKeys();
new TableScreen().open();
