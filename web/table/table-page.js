import { TableScreen } from "./table-screen.js";

new TableScreen().open();
