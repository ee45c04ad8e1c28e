#include "sim/report/document/document.h"

void ns_document_free(NsDocument *document)
{
    for (int i = 0; i < document->sections.count; i++) {
        NsDocSection *section = &document->sections.items[i];
        for (int k = 0; k < section->tables.count; k++) {
            free(section->tables.items[k].rows.items);
        }
        free(section->tables.items);
        free(section->tests.items);
    }
    for (int i = 0; i < document->records.count; i++) {
        cJSON_Delete(document->records.items[i].own);
    }
    for (int i = 0; i < document->counts.count; i++) {
        free(document->counts.items[i].rows.items);
    }
    free(document->counts.items);
    free(document->cautions.items);
    free(document->overview.rows.items);
    free(document->place_changes.items);
    free(document->summary.items);
    free(document->sections.items);
    free(document->places.items);
    free(document->footnotes.items);
    free(document->notes.items);
    free(document->chart_html);
    free(document->spots_html);
    free(document->records.items);
    cJSON_Delete(document->data);
    ns_arena_free(&document->arena);
}

cJSON *ns_document_add_record(NsDocument *document, cJSON *own, const cJSON *shared)
{
    NS_PUSH(document->records, ((NsDocRecord){own, shared}));
    return own;
}

void ns_json_add_texts(cJSON *object, const char *key, const char *const *texts, int count)
{
    cJSON *list = cJSON_GetObjectItem(object, key);
    list = list != NULL ? list : cJSON_AddArrayToObject(object, key);
    for (int i = 0; i < count; i++) {
        cJSON_AddItemToArray(list, cJSON_CreateString(texts[i]));
    }
}

void ns_write_json(cJSON *root, FILE *out)
{
    char *text = ns_mend_utf8(ns_json_print(root));
    fprintf(out, "%s\n", text);
    free(text);
}

void ns_json_add_text_or_null(cJSON *object, const char *key, const char *text)
{
    cJSON_AddItemToObject(object, key,
                          text != NULL ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void ns_json_add_interval(cJSON *object, const char *key, NsInterval interval)
{
    const double ends[2] = {interval.low, interval.high};
    cJSON_AddItemToObject(object, key,
                          isnan(interval.low) && isnan(interval.high)
                              ? cJSON_CreateNull()
                              : cJSON_CreateDoubleArray(ends, 2));
}
