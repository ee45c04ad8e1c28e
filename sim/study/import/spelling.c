/* A misspelt name would take events from the right one, and so improve its figures. */
#include <search.h>
#include <string.h>
#include <strings.h>

#include "sim/study/import/steps.h"

static bool is_distinct(const NsLog *log, const char *name, bool is_kind)
{
    for (const char *const *given = log->options.distinct; *given != NULL; given++) {
        char kind[NS_KIND_BYTES];
        ns_spell_kind(kind, *given, strlen(*given));
        if (strcmp(is_kind ? kind : *given, name) == 0) {
            return true;
        }
    }
    return false;
}

/* The kind of ours that this one is probably meant to be, or NULL. */
static const char *meant_kind(NsLog *log, const char *kind)
{
    const char *meant = ns_names_are_near(kind, NS_MATCH_END)  ? NS_MATCH_END
                        : ns_names_are_near(kind, NS_POSITION) ? NS_POSITION
                                                               : NULL;
    const char *known = NULL;
    const char *metric = NULL;
    for (int i = 0; (known = ns_known_kind(i, &log->arena, &metric)) != NULL; i++) {
        if (strcmp(kind, known) == 0) {
            return NULL;
        }
        if (ns_names_are_near(kind, known) || strcmp(kind, metric) == 0) {
            meant = known;
        }
    }
    return is_distinct(log, kind, true) ? NULL : meant;
}

static bool check_kinds(NsLog *log, NsError *error)
{
    for (int i = 0; i < log->kinds.list.count; i++) {
        const NsLogName *kind = log->kinds.list.items[i];
        const char *meant = meant_kind(log, kind->text);
        if (meant != NULL) {
            return NS_FAIL(
                error, "%s: unknown kind \"%s\"; did you mean \"%s\"? If not, add --distinct %s",
                kind->first.line > 0 ? ns_log_where(log, kind->first) : "--logged", kind->text,
                meant, kind->text);
        }
    }
    return true;
}

/* Two real arms play the same matches, and two real maps number theirs alike. Two spellings of one
 * name share its matches out between them. */
static bool play_alike(const NsLog *log, bool are_arms, int first, int second)
{
    for (int i = 0; i < log->matches.count; i++) {
        NsLoggedMatch key = *log->matches.items[i];
        int *name = are_arms ? &key.arm : &key.map;
        if (*name == first && key.end.line > 0) {
            *name = second;
            NsLoggedMatch *const *other = tfind(&key, &log->match_tree, ns_order_logged_matches);
            if (other != NULL && (*other)->end.line > 0) {
                return true;
            }
        }
    }
    return false;
}

static bool check_names(NsLog *log, bool are_arms, NsError *error)
{
    const NsLogNames *names = are_arms ? &log->arms : &log->maps;
    for (int i = 1; i < names->list.count; i++) {
        const NsLogName *name = names->list.items[i];
        for (int k = 0; k < i && !is_distinct(log, name->text, false); k++) {
            const NsLogName *earlier = names->list.items[k];
            if (strcasecmp(name->text, earlier->text) == 0 ||
                (ns_names_are_near(name->text, earlier->text) &&
                 !play_alike(log, are_arms, i, k))) {
                return NS_LOG_FAIL(
                    log, name->first, error,
                    "the %s \"%.80s\" looks like another spelling of \"%.80s\" (%s). "
                    "Spell them alike or, if they are two, add --distinct \"%.80s\"",
                    are_arms ? "arm" : "map", name->text, earlier->text,
                    ns_log_where(log, earlier->first), name->text);
            }
        }
    }
    return true;
}

bool ns_check_spelling(NsLog *log, NsError *error)
{
    return check_kinds(log, error) && check_names(log, true, error) &&
           check_names(log, false, error);
}
