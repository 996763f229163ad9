import{createRequire as Q}from"node:module";const at=Q(import.meta.url);import{byRole as Z,gapSections as ee,kindsOf as te,renderSections as oe,whereAre as j}from"./outputs-text-status.shared.js";import{statusOf as se}from"./commands-status.shared.js";import{backtest as ne,branchAt as re,renderPolicyLines as b,tallyOf as I}from"./sources-git-merges.shared.js";import{writeAllOrNone as ie}from"./when-exit-dist-node-index.shared.js";import{withWholeRepository as ae,workTreeSnapshot as ce}from"./cli-disk-work-tree.shared.js";import{cliRepositories as le}from"./cli-repositories.shared.js";import"./model-events.shared.js";import{survey as ue}from"./commands-survey.shared.js";import"./model-registrations.shared.js";import"./sources-registry.shared.js";import"./sources-git-fetch-blobs.shared.js";import"./sources-git-partial-clone.shared.js";import"./sources-git-objects.shared.js";import"./sources-git-commands.shared.js";import"./sources-git-comparison.shared.js";import{tipOf as pe}from"./sources-git-refs.shared.js";import{filesUnder as de,isPlainFolder as M}from"./sources-disk.shared.js";import{FORMAT_TITLES as N}from"./outputs-wording.shared.js";import{print as fe,terminalStyle as me,warn as he,withProgress as ge}from"./cli-terminal.shared.js";import"./outputs-text-style.shared.js";import"./outputs-plain.shared.js";import"./sources-memory.shared.js";import"./sources-tree.shared.js";import{CouldNotCheckError as k,POLICY_PATHS as L,code as m,count as q,dayOf as we,fixtureFolderOf as ve,foldersAbove as O,globOf as ye,groupBy as S,liesAmongFixtures as $e,listed as A,matcherOf as be,mayFail as ke,readAll as Oe,rules as Se,unique as T,wordsOf as W}from"./commands-check.shared.js";import"./runtime.shared.js";import{join as Ae}from"node:path";var Te=/(^|\/)[_.]?(drafts?|wip|experimental|experiments|incubat(or|ing)|scratch|sandbox|playground|poc|prototypes?|spikes?|proposed|unstable|unreleased|v\d+alpha\d*|[^/]+[_-](draft|wip|poc))\/$/i,D=/^(dev|test|local|sandbox|demo|perf)\d*$/,H=/^(tmp|temp|scratch|test|testing|dummy|playground|sandbox|poc)$/,Y={rules:{"*":"warn"}};function _e(e){const r=e.filter(({role:a})=>a!=="fixture"),s=S(r,({path:a})=>a),n=[...s.keys()],t=a=>n.filter(u=>s.get(u)?.every(a)),o=t(({path:a,kind:u})=>u!=="topic"&&J(a)!==void 0),i=t(Ce),c=a=>a.length<n.length?a:[],l=t(({path:a,format:u})=>$e(a,u)),p=(a,u,v,g)=>{const y=T(v).flatMap(d=>d?ye(d):[]);return u.length>0?[{condition:a,files:u,entry:{paths:y,...g}}]:[]};return[...p("these only serve tests and examples",l,l.map(ve),{role:"fixture"}),...p("these are drafts that nobody relies on yet",c(o),o.map(J),Y),...p("the topics in these may be lost",c(i),Ee(i,n),Y)]}function xe({commits:e}){const r=e.flatMap(({commit:t,findings:o})=>o.map(i=>({commit:t,...i}))),s=Array.from(S(r,({rule:t})=>t)).flatMap(([t,o])=>{const{widens:i,surprisesOldReaders:c}=Se[t],l=i||c&&!o.some(ke),p=o.every(({needs:a})=>a==="review")&&T(o.map(({commit:a})=>a)).length>1;return l&&p?[t]:[]});if(s.length===0)return;const n=e.filter(({findings:t})=>t.length>0&&t.every(({rule:o})=>s.includes(o)));return{condition:"consumers put up with values that they do not know",rules:Object.fromEntries(s.map(t=>[t,"warn"])),frees:n.length}}function J(e){return O(e).findLast(r=>Te.test(r))}function Ce({kind:e,name:r,environment:s=""}){if(e!=="topic")return!1;const n=s.split("-");if(n.some(o=>D.test(o)))return!n.includes("prod");const t=W(r).filter(o=>!/^(v|\d+|topic)$/.test(o));return H.test(t.at(-1)??"")||/^(tmp|scratch)$/.test(t[0]??"")}function Ee(e,r){const s=new Set(e),n=new Set(r.filter(o=>!s.has(o)).flatMap(O)),t=o=>W(o).some(i=>D.test(i)||H.test(i)||i==="development");return e.map(o=>O(o).findLast(i=>!n.has(i)&&t(i))??o)}import{existsSync as Fe,readFileSync as U,realpathSync as Re}from"node:fs";import{basename as Pe,dirname as _,join as x,posix as je}from"node:path";var h=".github/actions/evolvent",w=`./${h}`,B=`${h}/action.yml`,G=`${h}/policy.schema`,K="github.com",z=/^(?:[\w+]+:\/\/)?(?:[^@/]*@)?(?<host>[^:/]+)(?::\d+(?=\/))?[:/](?<path>.*)$/,Ie=/^(?<repository>[\w.-]+\/[\w.-]+?)(?:\.git)?#(?<commit>[0-9a-f]{40,64})$/,Me=/^(types\/|cli\.js$|library\.js$)/,C=()=>_(_(Re(process.argv[1]??"")));async function Ne({git:e}){const r=await e(["config","--get","remote.origin.url"]);return z.exec(r.trim())?.groups?.host?.toLowerCase()??K}function Le(e){const r=C(),s=x(_(r),".package-lock.json");if(!Fe(s))return;const{resolved:n=""}=JSON.parse(U(s,"utf8")).packages?.[`node_modules/${Pe(r)}`]??{},t=z.exec(n)?.groups,o=t?.host?.toLowerCase()===e?Ie.exec(t.path??"")?.groups:void 0;return o&&`${o.repository}@${o.commit}`}function qe(e,r){if(e===w)return`./${je.relative(".github",G)}`;const[s="",n]=e.split("@"),[t,o,...i]=s.split("/"),c=[t,o,n,...i,"schemas/policy.schema.json"].join("/");return r===K?`https://raw.githubusercontent.com/${c}`:void 0}function We(){const e=s=>U(x(C(),s)),r=de(x(C(),"dist")).filter(s=>!Me.test(s));return[[`${h}/.gitignore`,`# The action needs every file here, whatever the repository ignores.
!*
`],[`${h}/.gitattributes`,`dist/** -text -filter -diff linguist-generated
`],...r.map(s=>[`${h}/dist/${s}`,e(`dist/${s}`)]),[G,e("schemas/policy.schema.json")],[B,e("action.yml")]]}import{lstatSync as De}from"node:fs";import{join as He,posix as E}from"node:path";var Ye=e=>`name: Evolvent

# No path filter: a required check that does not run would stay pending.
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  merge_group:
  schedule:
    - cron: "23 7 * * *"
  workflow_dispatch:
    inputs:
      dry-run:
        description: Show the reminders, and change no issue
        type: boolean

permissions: {}

jobs:
  gate:
    name: Event contracts
    if: github.event_name == 'pull_request' || github.event_name == 'merge_group'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
      issues: write # to create the two labels
    steps:
      - uses: actions/checkout@v7
      - uses: ${e}

  reminders:
    name: Sunset reminders
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    concurrency: evolvent-reminders
    permissions:
      contents: read
      issues: write
    steps:
      - uses: actions/checkout@v7
      - uses: ${e}
        with:
          dry-run: \${{ inputs.dry-run }}
`;function Je({schema:e,trial:r,proposals:s,habit:n,accept:t}){const o=(c,l)=>c?l:l.replace(/^/gm,"# "),i=s.map(({condition:c,entry:l})=>b({contracts:[l]}).replace("contracts:",`  # If ${c}:`));return[...e?[`# yaml-language-server: $schema=${e}`]:[],`# Old events must always replay, a removal needs notice, and what can hurt needs a review.
extends: stable`,`# A trial, in which pull requests only say what would have blocked:
${o(r,"enforce: false")}`,...n?[`# If ${n.condition}:
${o(t,b({rules:n.rules}))}`]:[],...i.length>0?[`# Where changes are reported and pass:
${o(t,["contracts:",...i].join(`
`))}`]:[],Ue].join(`

`)}var Ue=`# Also protect consumers that still run an old schema:
# compatibility:
#   schema: full-transitive

# Who may approve a break. By default, anyone with write access:
# override:
#   approvers: [a-login]

# Files that are no contracts:
# ignore: ["**/fixtures/**"]
`,V=[".github/workflows/evolvent.yml",".github/workflows/evolvent.yaml"],Be=/^[^#\n]*\buses:\s*["']?([^\s"',}]+)/gm;async function Ge(e,r,s,n){const{root:t}=e,o=new Set(await r.paths([".yml",".yaml"])),i=f=>o.has(f)||M(t,E.dirname(f))&&!!De(He(t,f),{throwIfNoEntry:!1}),c=await Ne(e),l=s.copy?w:s.action,p=l??Le(c)??w,a=await Ke(r,[...o],p),u=a?.path??V.find(i),v=L.find(i),g=u?a?.usesCopy?w:l:p,y=()=>({path:h,files:i(B)?[]:We()}),d=(f,P,X)=>f?{path:f,files:[]}:{path:P,files:[[P,X]]},$=[...g===w?[y()]:[],d(v,L[0],Je({...s,...n,schema:g&&qe(g,c)})),d(u,V[0],Ye(p))],R=$.flatMap(({files:f})=>f).find(([f])=>!M(t,E.dirname(f)));if(R)throw new k(`${m(R[0])} is behind a link or a file, so nothing was written.`);return{parts:$,action:u?void 0:p}}async function Ke(e,r,s){const n=o=>o.replace(/\/?(@.*)?$/,"").toLowerCase(),t=r.filter(o=>E.dirname(o)===".github/workflows");for(const{path:o,text:i}of await Oe(e,t)){const c=Array.from(i.matchAll(Be),([,l=""])=>n(l));if(c.some(l=>l===n(s)||/\/[^/]*evolvent[^/]*$/.test(l)))return{path:o,usesCopy:c.includes(w)}}}var F={judged:20,seen:1e3,milliseconds:15e3};async function ze(e,r){const[s,n]=await Promise.all([pe(e),e.git(["config","--get-regexp","^remote\\..*\\.promisor$"])]);if(!s||n)return;const t=Date.now()+F.milliseconds;return ge(o=>ne(re(e,s),r,{last:F.judged,goOn(i,c){return o(`Judged ${i} recent commits`),c<F.seen&&Date.now()<t}})).catch(o=>{if(!(o instanceof k))throw o;he(`warning: recent commits were not judged. ${o.message}`)})}var Ve="The policy is looser than the defaults, so the gate asks for a review of that one: an approver adds the label `contract-approved`.",Xe=6;async function Qe(e){const r=await ae(async s=>{const n=await ce(s),t=await ue(n,void 0,le(e.repository)),{policy:o}=t,i=await se(t,we(Date.now())),c=!i.policy.path;if(!c&&(e.trial||e.accept)){const d=`${m(i.policy.path??"")} is already there, so nothing was written.`;throw new k(`${d} \`--trial\` and \`--accept\` are for a first policy. Edit it instead.`)}const l=c?_e(i.contracts):[],a=i.contracts.length>0&&o.problems.length===0?await ze(s,o):void 0,u=c&&a?xe(a):void 0,{parts:v,action:g}=await Ge(s,n,e,{proposals:l,habit:u});ie(v.flatMap(({files:d})=>d).map(([d,$])=>[Ae(s.root,d),$]));const y=e.trial||e.accept&&(l.length>0||u);return[tt(i.contracts),...ee(i),ot(a,c&&!e.trial),rt([...st(u),...nt(l,a)],e.accept),["Files",...v.map(Ze)],et(g),["Next",`1. Commit these files and open a pull request.${y?` ${Ve}`:""}`,"2. Make `Event contracts` a required check of the default branch.",...e.trial?["3. When you agree with what would have blocked, delete `enforce: false`."]:[]]]});fe(oe(r,me()))}function Ze({path:e,files:r}){return r.length>0?`Wrote ${m(e)}.`:`Kept ${m(e)}, which was already there.`}function et(e){return e?e===w?["The workflow runs a copy of the action",`A pull request can edit ${m(h)} as it can the workflow, so give both a code owner.`,"To update the copy, delete it and run `evolvent init` again."]:[`The workflow runs ${m(e)}`,"If that repository is private, its settings must give this one access, under Actions."]:[]}function tt(e){if(e.length===0)return["Found no contracts yet",`The gate looks for ${A(Object.values(N))} in any folder.`];const r=Array.from(S(e,({format:n})=>n),([n,t])=>`${N[n]}: ${t.length}, in ${j(t)}`),s=T(e.flatMap(({kind:n,name:t})=>n==="event"?m(t):[]));return[`Found ${q(e.length,"contract")}`,...r,...Z(e).map(([n,t])=>`${n}: ${te(t)}.`),...s.length>0?[`Events: ${A(s)}.`]:[],"`evolvent status` says why each has its role."]}function ot(e,r){if(!e?.commits.length)return[];if(e.causes.length===0)return["Recent commits",I(e)];const s=e.causes.map(({rule:n,commits:t})=>`${m(n)} (${t.length})`);return["Recent commits",I(e),`Causes: ${A(s)}. \`evolvent backtest\` shows each, and the policy that would let it pass.`,...r?["To watch the gate before it blocks anyone, uncomment `enforce: false` in the policy."]:[]]}function st(e){if(!e)return[];const r=e.frees>0?`, and ${e.frees} of the blocked commits with it`:"";return[`If ${e.condition}, let that pass${r}.`,{block:b({rules:e.rules})}]}function nt(e,r){return e.flatMap(({condition:s,entry:n,files:t})=>{const o=be(n.paths),i=r?.commits.filter(({findings:a})=>a.length>0&&a.every(({path:u})=>o(u))),c=i?.length?`, where ${i.length} of the blocked commits had all their findings`:"",l=n.paths.length>Xe?[]:[{block:b({contracts:[n]})}],p=l.length>0?"":` in ${j(t.map(a=>({path:a})))}`;return[`If ${s}, let their changes pass (${q(t.length,"file")}${p}${c}).`,...l]})}function rt(e,r){return e.length===0?[]:r?["Settings, now in the policy",...e]:["Proposed settings",...e,"They are comments in the policy. Uncomment those that are true."]}export{Qe as init};
