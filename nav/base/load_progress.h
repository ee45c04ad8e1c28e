/* Tells the program how far a map's load or bake has got, so that it can show that. */
#ifndef NS_BASE_LOAD_PROGRESS_H
#define NS_BASE_LOAD_PROGRESS_H

typedef struct NsLoadStep {
    const char *path;
    const char *doing; /* a literal, such as "baking the mesh" */
    int solids;        /* the size of the map, as far as it is known */
    int done, total;   /* both 0 if the step is all of a piece */
} NsLoadStep;

/* The handler may be called from any thread, and gets NULL once the work is over. */
void ns_on_load_step(void (*handler)(const NsLoadStep *step));
void ns_note_load_step(const NsLoadStep *step);

#endif
