import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var t="Written by `evolvent catalog`.";export{t as a};
