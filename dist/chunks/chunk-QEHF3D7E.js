import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
async function r(e){return e.type==="glue"?(await import("./glue-QQFONSQP.js")).glueRegistry(e,process.env):(await import("./confluent-EMFMYFCU.js")).confluentRegistry(e,process.env)}export{r as a};
