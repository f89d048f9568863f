import { runHook } from "@baton/client/hook/hook";

void runHook();
