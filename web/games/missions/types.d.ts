import type { Context as AnyContext } from "../../lib/types.js";
import type { PrivateView, PublicView } from "../../types/missions.js";

export type * from "../../types/missions.js";
export type Context = AnyContext<PublicView, PrivateView>;
