#include <string.h>

#include "sim/report/spots/episodes.h"

/* By spot, and within each as they were read. Their events are copies in the same order, so that
 * those of one spot lie together. */
typedef struct Sorted {
    NsEpisode *episodes;
    NsIncident *events;
    NsSpill episode_spill, event_spill;
    int *ends; /* by spot */
} Sorted;

static int order_spots(const void *first, const void *second)
{
    const NsSpot *a = first;
    const NsSpot *b = second;
    return a->tally.bots != b->tally.bots         ? NS_ORDER(b->tally.bots, a->tally.bots)
           : a->tally.matches != b->tally.matches ? NS_ORDER(b->tally.matches, a->tally.matches)
           : a->map != b->map                     ? NS_ORDER(a->map, b->map)
           : a->centre.x != b->centre.x           ? NS_ORDER(a->centre.x, b->centre.x)
           : a->centre.y != b->centre.y           ? NS_ORDER(a->centre.y, b->centre.y)
                                                  : NS_ORDER(a->centre.z, b->centre.z);
}

static NsSpotCells find_centres(NsSpots *spots)
{
    NsSpotCells cells = {0};
    NsEpisodeReader reader = ns_episode_reader(spots);
    for (NsEpisode episode; ns_episode_read(&reader, &episode);) {
        ns_spot_cells_add(&cells, spots, &episode);
    }
    spots->unplaced_events = reader.unplaced_events;
    ns_spot_cells_cluster(&cells, spots);
    return cells;
}

static Sorted sort_by_spot(const NsSpots *spots, const NsSpotCells *cells)
{
    Sorted sorted = {.ends = NS_NEW(int, spots->list.count)};
    ns_spot_cells_count(cells, sorted.ends);
    int total = 0;
    for (int i = 0; i < spots->list.count; i++) {
        total += sorted.ends[i];
        sorted.ends[i] = total - sorted.ends[i];
    }
    sorted.episodes = ns_spill_allocate(&sorted.episode_spill, (size_t)total * sizeof(NsEpisode));
    sorted.events = ns_spill_allocate(&sorted.event_spill, (size_t)total * sizeof(NsIncident));
    NsEpisodeReader reader = ns_episode_reader(spots);
    NsEpisode episode;
    for (int i = 0; ns_episode_read(&reader, &episode); i++) {
        const int place = sorted.ends[ns_spot_of(cells, spots, &episode)]++;
        sorted.events[place] = *episode.event;
        episode.event = &sorted.events[place];
        sorted.episodes[place] = episode;
        ns_spill_pass(&sorted.episode_spill, i);
        ns_spill_pass(&sorted.event_spill, i);
    }
    return sorted;
}

static void describe_and_test(NsSpots *spots, const Sorted *sorted)
{
    const NsResults *results = spots->results;
    int *differences = NS_NEW(int, results->pairs.count);
    for (int i = 0, first = 0; i < spots->list.count; first = sorted->ends[i++]) {
        NsSpot *spot = &spots->list.items[i];
        const NsEpisode *own = &sorted->episodes[first];
        const int count = sorted->ends[i] - first;
        spot->arms = NS_ARENA_NEW(&spots->arena, NsSpotArm, results->arms.count);
        ns_spot_describe(spots, spot, own, count);
        spot->typical = memcpy(NS_ARENA_NEW(&spots->arena, NsIncident, 1), spot->typical,
                               sizeof *spot->typical);
        for (int arm = 0; arm < results->arms.count; arm++) {
            ns_spot_test(spots, spot, arm, own, count, differences);
        }
        ns_spill_let_go(&sorted->episode_spill);
        ns_spill_let_go(&sorted->event_spill);
    }
    free(differences);
}

void ns_spots_find(NsSpots *spots, const NsResults *results, int baseline)
{
    *spots = (NsSpots){.results = results, .baseline = baseline};
    ns_spots_count_matches(spots);
    const NsSpotCells cells = find_centres(spots);
    Sorted sorted = sort_by_spot(spots, &cells);
    free(cells.items);
    describe_and_test(spots, &sorted);
    ns_spill_free(&sorted.episode_spill, sorted.episodes);
    ns_spill_free(&sorted.event_spill, sorted.events);
    free(sorted.ends);
    ns_sort(spots->list.items, spots->list.count, sizeof(NsSpot), order_spots);
    ns_spots_mark(spots);
}

void ns_spots_free(NsSpots *spots)
{
    free(spots->list.items);
    ns_arena_free(&spots->arena);
    *spots = (NsSpots){0};
}

bool ns_spot_has_changed(const NsSpots *spots, const NsSpot *spot)
{
    bool changed = false;
    for (int arm = 0; arm < spots->results->arms.count; arm++) {
        changed |= ns_spot_direction(spot->arms[arm].mark) != 0;
    }
    return changed;
}

void ns_spots_list(NsSpots *spots, int top)
{
    for (int i = 0; i < spots->list.count; i++) {
        NsSpot *spot = &spots->list.items[i];
        spot->listed =
            top > 0 ? i < top : i < NS_SPOTS_USUAL_TOP || ns_spot_has_changed(spots, spot);
    }
}
