import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
async function r(e){return e.type==="glue"?(await import("./glue-67KYT5NV.js")).glueRegistry(e,process.env):(await import("./confluent-UKFOR5BD.js")).confluentRegistry(e,process.env)}export{r as a};
