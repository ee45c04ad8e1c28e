/* Pieces of the POSIX extended regular expressions that say how an output begins. An output is
 * known by that, as it survives copying and version control. If an opening changes, add the new one
 * and keep the old: users have files that begin with it. */
#ifndef NS_REPORT_DOCUMENT_OPENINGS_H
#define NS_REPORT_DOCUMENT_OPENINGS_H

#define LINE "[^\n]*"
#define END "\r?\n"
#define GAP "[[:space:]]*"
#define KEY(name) GAP "\"" name "\":" GAP
#define VALUE "(\"([^\"\\]|\\\\.)*\"|[^\",]*),"
#define TITLE "(imported logs on " LINE "|[a-z_]+ on " LINE ": [0-9]+ bots?, up to " LINE ")"
/* In a terminal, a long title goes on for several lines. */
#define LINES "([^\n]|\n[^\r\n])*"
#define WRAPPED_TITLE                                                                              \
    "(imported logs on" LINES "|[a-z_]+ on" LINES ":" GAP "[0-9]+" GAP "bots?," LINES ")"
#define PAGE_BY(maker) "<!doctype html>(" END "<" LINE "){4}" END "<title>" maker ": "
#define SPOTS_SUMMARY                                                                              \
    "([0-9]+ spots?(, [0-9]+ listed)?(; --top " LINE ")?\\." END "|No spots: no " LINE             \
    " event with a position was counted\\.)"

#endif
