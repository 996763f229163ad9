import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createHash as r}from"node:crypto";function i(t){return r("sha256").update(JSON.stringify([t])).digest("hex")}export{i as a};
