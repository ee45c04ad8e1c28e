#include "sim/report/document/html.h"

/* Good and bad are blue and vermilion, which the colour-blind can tell apart. */
static const char *const RULES[] = {
    "body{font:15px/1.45 "
    "system-ui,sans-serif;color:var(--ink);background:var(--page);max-width:1400px;"
    "margin:0 auto;padding:20px 16px 60px;overflow-wrap:anywhere}",
    "h1{font-size:22px;line-height:1.25;margin:0 0 16px}h1 small{display:block}",
    "h2{font-size:19px;margin:32px 0 8px;padding-bottom:4px;border-bottom:1px solid var(--line)}",
    "h3{font-size:16px;margin:18px 0 6px}h4{font-size:14px;margin:14px 0 4px}",
    "p{margin:6px 0}a{color:var(--link)}",
    "small,.aside,.notes{font-size:13px;font-weight:400;color:var(--dim)}",
    "ul{margin:6px 0;padding-left:20px}li{margin:3px 0}",
    "details{margin:10px 0}summary{cursor:pointer}summary>b{font-size:15px}",
    ".plain{--tone:#66727f;--wash:#f4f6f8}.good{--tone:#0b6bb5;--wash:#edf5fc}",
    ".bad{--tone:#c93d12;--wash:#fdf0eb}.wary{--tone:#96640a;--wash:#fdf7e7}",
    ":root{color-scheme:light dark;--page:#fff;--ink:#1d2630;--dim:#566370;--line:#d5dbe1;"
    "--faint:#eef1f4;--link:#0b62a8;--lit:#fff6d6}",
    "@media(prefers-color-scheme:dark){:root{--page:#12161c;--ink:#e6ebf1;--dim:#9aa7b6;"
    "--line:#384250;--faint:#222933;--link:#7cbcf5;--lit:#3d3617}"
    ".plain{--tone:#9aa7b6;--wash:#1c222b}.good{--tone:#6cb4f2;--wash:#14263a}"
    ".bad{--tone:#ff8c66;--wash:#351d16}.wary{--tone:#e0b04f;--wash:#2f2714}}",
    ".mark{color:var(--tone)}.mark.good,.mark.bad{font-weight:600}",
    ".card{background:var(--wash);border-left:5px solid var(--tone);border-radius:6px;"
    "padding:10px 14px;margin:10px 0}.card h3{margin:0}.card li{font-size:13px}",
    ".badge{background:var(--tone);color:var(--page);border-radius:4px;padding:2px "
    "9px;margin-right:4px}",

    ".row{display:grid;grid-template-columns:230px 1fr 270px;column-gap:20px;align-items:center;"
    "font-size:14px}",
    ".row svg{width:100%;height:24px;overflow:visible;display:block}",
    ".row line{stroke:var(--line)}.row .one{stroke:var(--dim)}.row rect{fill:var(--faint)}",
    ".row .span{stroke:var(--tone);stroke-width:2.5}",
    ".row circle{fill:var(--tone);stroke:var(--tone);stroke-width:1.5}.row .open{fill:var(--page)}",
    ".row text{font-size:12px;fill:var(--dim);text-anchor:middle}",
    ".row .beyond{fill:var(--tone);font-size:18px;font-weight:700}",

    ".scroll{overflow-x:auto}",
    "table{border-collapse:collapse;font-size:13.5px;width:100%;overflow-wrap:normal;"
    "font-variant-numeric:tabular-nums}table.narrow{width:auto}",
    "th,td{text-align:left;padding:4px 10px;border-bottom:1px solid "
    "var(--faint);vertical-align:top}",
    "thead th{color:var(--dim);border-color:var(--line)}tbody th{font-weight:400}",
    ".figures td,.figures th{white-space:nowrap}.figures .number{text-align:right}",
    ".figures td.mark{white-space:normal;min-width:130px}",
    ".figures tr>:first-child{position:sticky;left:0;background:var(--page)}",
    "tr:target,dl>:target{background:var(--lit)}.spots td{overflow-wrap:break-word}.spots "
    "small{display:block}",
    "code{font:12.5px ui-monospace,monospace;background:var(--faint);border-radius:3px;padding:1px "
    "4px;"
    "white-space:nowrap;user-select:all}",
    "code.shell{display:block;width:fit-content;margin-top:3px;white-space:pre-wrap;"
    "overflow-wrap:anywhere}",

    ".rank{display:inline-block;box-sizing:border-box;min-width:28px;padding:0 "
    "5px;border-radius:14px;"
    "background:var(--tone,var(--dim));color:var(--page);font:700 13px/28px system-ui,sans-serif;"
    "text-align:center;text-decoration:none}",
    ".term{color:inherit;text-decoration:underline dotted var(--dim)}",
    "dl{columns:420px;font-size:13px}dl>div{break-inside:avoid;padding:3px 4px}dt{font-weight:600}"
    "dd{margin:0;color:var(--dim)}",

    "@media(max-width:760px){.row{grid-template-columns:auto 1fr;column-gap:8px;font-size:13px}"
    ".row svg{order:1;grid-column:1/3;margin:0 16px;width:calc(100% - 32px)}"
    ".row>:last-child{text-align:right}"
    ".spots thead{display:none}.spots tr{display:block;padding:6px 0;border-top:1px solid "
    "var(--line)}"
    ".spots td,.spots th{display:block;border:0;padding:2px 0}"
    ".spots td[data-arm]::before{content:attr(data-arm) \": \";color:var(--dim)}}",
};

void ns_html_write_style(FILE *out)
{
    fputs("<style>\n", out);
    for (int i = 0; i < NS_COUNT_OF(RULES); i++) {
        fprintf(out, "%s\n", RULES[i]);
    }
    fputs("</style>\n", out);
}
