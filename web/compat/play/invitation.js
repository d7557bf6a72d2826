export { invitation, qrCode } from "../table/invitation.js";
