export {
  addStylesheet,
  byId as part,
  h,
  onEdit as edited,
  onSubmit as submitted,
  render as show,
  svg,
} from "../lib/dom.js";
