/* JSON for people to read and edit: whatever fits on a line stays on one. */
#ifndef NS_BASE_JSON_LAYOUT_H
#define NS_BASE_JSON_LAYOUT_H

#include <cjson/cJSON.h>
#include <stdio.h>

void ns_json_lay_out(FILE *out, const cJSON *root);

#endif
