#include "sim/report/document/html.h"

/* Good and bad are blue and vermilion, which the colour-blind can tell apart. */
static const char *const RULES[] = {
    "body{font:15px/1.45 system-ui,sans-serif;color:#1d2630;background:#fff;max-width:1140px;"
    "margin:0 auto;padding:20px 16px 60px;overflow-wrap:anywhere}",
    "h1{font-size:22px;line-height:1.25;margin:0 0 16px}h1 small{display:block}",
    "h2{font-size:19px;margin:32px 0 8px;padding-bottom:4px;border-bottom:1px solid #d5dbe1}",
    "h3{font-size:16px;margin:18px 0 6px}h4{font-size:14px;margin:14px 0 4px}",
    "p{margin:6px 0}a{color:#0b62a8}",
    "small,.aside,.notes{font-size:13px;font-weight:400;color:#566370}",
    "ul{margin:6px 0;padding-left:20px}li{margin:3px 0}",
    "details{margin:10px 0}summary{cursor:pointer}summary>b{font-size:15px}",
    "details.map>summary{background:#eef1f4;border-radius:6px;padding:8px 12px;margin-bottom:8px}",
    ".plain{--tone:#66727f;--wash:#f4f6f8}.good{--tone:#0b6bb5;--wash:#edf5fc}",
    ".bad{--tone:#c93d12;--wash:#fdf0eb}.wary{--tone:#96640a;--wash:#fdf7e7}",
    ".mark{color:var(--tone)}.mark.good,.mark.bad{font-weight:600}",
    ".card{background:var(--wash);border-left:5px solid var(--tone);border-radius:6px;"
    "padding:10px 14px;margin:10px 0}.card h3{margin:0}.card li{font-size:13px}",
    ".badge{background:var(--tone);color:#fff;border-radius:4px;padding:2px 9px;margin-right:4px}",

    ".row{display:grid;grid-template-columns:230px 1fr 270px;column-gap:20px;align-items:center;"
    "font-size:14px}",
    ".row svg{width:100%;height:24px;overflow:visible;display:block}",
    ".row line{stroke:#e3e7eb}.row .one{stroke:#566370}.row rect{fill:#f1f3f5}",
    ".row .span{stroke:var(--tone);stroke-width:2.5}",
    ".row circle{fill:var(--tone);stroke:var(--tone);stroke-width:1.5}.row .open{fill:#fff}",
    ".row text{font-size:12px;fill:#566370;text-anchor:middle}",
    ".row .beyond{fill:var(--tone);font-size:18px;font-weight:700}",

    ".scroll{overflow-x:auto}",
    "table{border-collapse:collapse;font-size:13.5px;width:100%;overflow-wrap:normal;"
    "font-variant-numeric:tabular-nums}table.narrow{width:auto}",
    "th,td{text-align:left;padding:4px 10px;border-bottom:1px solid #e6eaee;vertical-align:top}",
    "thead th{color:#566370;border-color:#b9c2cb}tbody th{font-weight:400}",
    ".figures td,.figures th{white-space:nowrap}.figures .number{text-align:right}",
    ".figures td.mark{white-space:normal;min-width:130px}",
    ".figures tr>:first-child{position:sticky;left:0;background:#fff}",
    "tr:target{background:#fff6d6}.spots td{overflow-wrap:break-word}.spots small{display:block}",
    "code{font:12.5px ui-monospace,monospace;background:#f1f3f5;border-radius:3px;padding:1px 4px;"
    "white-space:nowrap;user-select:all}",
    "code.shell{display:block;width:fit-content;margin-top:3px;white-space:pre-wrap;"
    "overflow-wrap:anywhere}",

    ".panels{display:grid;grid-template-columns:repeat(3,minmax(0,1fr));gap:8px}",
    ".panels:has(.track){grid-template-columns:repeat(2,minmax(0,1fr))}"
    "figure.track text{font-size:44px}",
    "figure{margin:0}figcaption{font-size:13px;color:#566370}",
    "figure svg{display:block;width:100%;border:1px solid #d5dbe1;border-radius:4px;"
    "box-sizing:border-box}",
    ".defs{position:absolute;width:0;height:0}",
    ".h0,.h1,.h2,.h3{fill:var(--under,var(--shade));stroke:var(--under,#9aa7b1);stroke-width:1.5}",
    ".h0{--shade:#d9e0e0}.h1{--shade:#cbd4d6}.h2{--shade:#bcc8cc}.h3{--shade:#adbbc2}",
    ".width{fill:none;stroke:#d9e6d4;stroke-linecap:round;stroke-linejoin:round}",
    ".route{fill:none;stroke:#2d6a4f;stroke-width:6;stroke-linejoin:round}"
    ".lesser{stroke-width:3;stroke-dasharray:14 10}",
    ".under{--under:#f1f3f4}",
    "figure circle{fill:#f2a516;fill-opacity:.75;stroke:#7d5200;stroke-width:4}",
    "figure circle.good,figure circle.bad,figure circle.plain{fill:var(--tone);fill-opacity:.9;"
    "stroke:var(--tone);stroke-width:6}figure circle.open{fill:#fff;fill-opacity:.45}",
    "figure text{font-size:56px;font-weight:600;fill:#1d2630;stroke:#fff;stroke-width:12;"
    "paint-order:stroke;stroke-linejoin:round;pointer-events:none}",
    "figure .bar{fill:none;stroke:#566370;stroke-width:6}figure .length{font-weight:400;"
    "fill:#566370}",
    ".key{display:inline-block;width:9px;height:9px;border-radius:50%;margin:0 4px -1px 8px;"
    "border:1.5px solid var(--tone,#7d5200);background:var(--tone,#f2a516)}",
    ".key.open{background:#fff}",

    "@media(max-width:760px){.row{grid-template-columns:auto 1fr;column-gap:8px;font-size:13px}"
    ".row svg{order:1;grid-column:1/3;margin:0 16px;width:calc(100% - 32px)}"
    ".row>:last-child{text-align:right}"
    ".panels{grid-template-columns:repeat(2,minmax(0,1fr))}.panels .wide{grid-column:1/3}"
    "figure:not(.wide) text{font-size:95px}"
    ".spots thead{display:none}.spots tr{display:block;padding:6px 0;border-top:1px solid #d5dbe1}"
    ".spots td{display:block;border:0;padding:2px 0}"
    ".spots td[data-arm]::before{content:attr(data-arm) \": \";color:#566370}}",
};

void ns_html_write_style(FILE *out)
{
    fputs("<style>\n", out);
    for (int i = 0; i < NS_COUNT_OF(RULES); i++) {
        fprintf(out, "%s\n", RULES[i]);
    }
    fputs("</style>\n", out);
}
