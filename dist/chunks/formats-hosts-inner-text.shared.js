import{createRequire as p}from"node:module";const A=p(import.meta.url);import{countBelow as f,heldIn as u,lazy as m,lineAt as d}from"./commands-check.shared.js";var h=12;function x(n,t,r){const i=n.text.split(`
`),s=r.trimEnd().split(`
`),e=i.slice(t,t+s.length);if(s.every((c,o)=>c.trim()===e[o]?.trim()))return{path:n.path,text:`
`.repeat(t)+e.join(`
`),oversized:!1};const l=m(()=>g(r,{...n,text:`
`.repeat(t-1)+i.slice(t-1).join(`
`)}));return u(n.path,r,c=>{const{offsets:o,hostLines:a}=l();return a[f(o,c)]??a.at(-1)??t})}function g(n,t){const r=Array.from(t.text.replace(/\\[nrt\\]/g,"  ").matchAll(/\w+/g)),[i,s]=[[],[]];let e=0;for(const{0:l,index:c}of n.matchAll(/\w+/g)){const o=r.slice(e,e+h).findIndex(([a])=>a===l);o<0||(e+=o+1,i.push(c),s.push(d(t,r[e-1]?.index??0)))}return{offsets:i,hostLines:s}}export{x as innerText};
