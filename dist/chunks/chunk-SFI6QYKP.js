import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var t=[["retention","retention.ms"],["retentionBytes","retention.bytes"],["cleanupPolicy","cleanup.policy"]],e={cleanupPolicy:"delete"};export{t as a,e as b};
