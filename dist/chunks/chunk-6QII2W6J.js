import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
async function r(e){return e.type==="glue"?(await import("./glue-AJIPZ7ZX.js")).glueRegistry(e,process.env):(await import("./confluent-6TH6WR2N.js")).confluentRegistry(e,process.env)}export{r as a};
