/* What `run`, `report` and `compare` share: their options, and printing a report. */
#ifndef NS_CLI_REPORTING_H
#define NS_CLI_REPORTING_H

#include "sim/cli/map_options.h"
#include "sim/library/request.h"

/* A command's own options are numbered from the last. */
enum {
    NS_OPTION_FORMAT = NS_MAP_OPTIONS_END,
    NS_OPTION_FULL,
    NS_OPTION_BASELINE,
    NS_OPTION_BY,
    NS_OPTION_INTERVAL,
    NS_OPTION_OVER,
    NS_OPTION_MARGIN,
    NS_OPTION_SPHERE,
    NS_OPTION_BOX,
    NS_OPTION_AFTER,
    NS_OPTION_GATE,
    NS_OPTION_STRICT,
    NS_OPTION_TOLERANCE,
    NS_OPTION_JUNIT,
    NS_REPORT_OPTIONS_END,
};

extern const struct poptOption NS_REPORT_OPTIONS[];
#define NS_INCLUDE_REPORT_OPTIONS                                                                  \
    {                                                                                              \
        NULL, '\0', POPT_ARG_INCLUDE_TABLE, (void *)NS_REPORT_OPTIONS, 0, "The report:", NULL      \
    }

typedef struct NsReportOptions {
    NsReportRequest request;
    const char *output;     /* NULL for standard output */
    const char *junit;      /* NULL for none */
    const char *map_folder; /* where a page looks for the maps first; may be NULL */
    const char *again;      /* the options that shape its figures, for a suggested command */
    const NsDocWriter *writer;
    bool is_quiet; /* so it suggests no next command */
} NsReportOptions;

/* Borrows `arguments`. `output` and `old_path` may be NULL. */
bool ns_read_report_options(NsReportOptions *options, NsArguments *arguments, const char *output,
                            const char *old_path, NsError *error);

/* Makes and writes it. A gate that does not pass is an error, of NS_FAULT_GATE, once all is
 * written. */
bool ns_print_report(const char *path, const NsReportOptions *options, NsError *error);

/* Puts an error that is not the gate's own into the JUnit files that were asked for, which might
 * otherwise keep an earlier pass. `options` may be unread, if they are zeroed. */
void ns_report_failure(const NsReportOptions *options, const NsError *error);

#endif
