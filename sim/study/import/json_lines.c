/* A log as JSON objects, one after another. */
#include <string.h>

#include "sim/study/import/steps.h"

static void read_object(NsLogReader *in, const cJSON *object)
{
    bool *given = in->has_column;
    memset(in->has_column, 0, sizeof in->has_column);
    memset(in->cells, 0, sizeof in->cells);
    for (cJSON *field = object->child; field != NULL; field = field->next) {
        const int column = ns_column_named(field->string, strlen(field->string));
        if (column < 0) {
            ns_log_names_add(&in->log->ignored_columns, field->string, in->place);
            continue;
        }
        if (given[column]) {
            NS_READER_FAIL(in, "%s is given twice", NS_COLUMN_NAMES[column]);
        } else if (cJSON_IsString(field)) {
            in->cells[column].text = ns_cell_trim(field->valuestring);
        } else if (cJSON_IsNumber(field)) {
            in->cells[column] = (NsCell){.is_number = true, .number = field->valuedouble};
        } else if (!cJSON_IsNull(field)) {
            NS_READER_FAIL(in, "%s must be a text, a number or null", NS_COLUMN_NAMES[column]);
        }
        given[column] = true;
    }
    ns_add_row(in);
}

void ns_read_json_lines(NsLogReader *in, const char *text)
{
    const char *file_end = text + strlen(text);
    const char *next_line = ns_next_line(text);
    in->point_is_usual = true;
    while (!in->failed) {
        /* The marks of a list, which is how many tools export rows, are passed over. */
        text += strspn(text, " \t\r\n[,]");
        if (*text == '\0') {
            break;
        }
        for (; next_line <= text; next_line = ns_next_line(next_line)) {
            in->place.line++;
        }
        cJSON *object = cJSON_ParseWithLengthOpts(text, (size_t)(file_end - text), &text, false);
        if (object != NULL && cJSON_IsObject(object)) {
            read_object(in, object);
        } else {
            NS_READER_FAIL(in, "this is not a whole, valid JSON object");
        }
        cJSON_Delete(object);
    }
}
