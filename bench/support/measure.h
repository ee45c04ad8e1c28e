/* Time and memory, of this process and of whole commands. */
#ifndef NS_BENCH_SUPPORT_MEASURE_H
#define NS_BENCH_SUPPORT_MEASURE_H

double cpu_s(void);
double children_cpu_s(void); /* of those that have ended */
double peak_mb(void);

/* Sorts the values. */
double median(double *values, int count);

typedef struct Cost {
    double cpu_s, wall_s, peak_mb;
} Cost;

/* Its output is thrown away, and its failure is fatal. A child starts with this process's memory,
 * so call it while small. */
Cost cost_of(const char *const *argv);

#endif
