export { Api, ApiError as Refusal } from "../lib/api.js";
