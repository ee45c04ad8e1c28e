/* It works in double and about the feet, as a nearly level face makes a side that is mostly
 * rounding in float. A solid's bevels make the section exact. */
#include "nav/space/section.h"

/* Keeps the section of an upright triangle, which is a line, from being rounded away. */
static const double SLACK_U = NS_SKIN_U / 16;

/* Two sides that are nearer than this sine to parallel make no corner. */
static const double PARALLEL = 1e-7;

enum { SIDES_MAX = 4 + UINT8_MAX };

/* One of the solid's planes, moved out by the cylinder's axis. */
typedef struct Side {
    double x, y, z, distance_u;
} Side;

typedef struct Corner {
    double x, y;
    int side; /* that leads to the next */
} Corner;

typedef struct Section {
    int count;
    Corner corners[SIDES_MAX]; /* anticlockwise */
} Section;

static Side side_of(NsPlane plane, NsBox hull, NsVec3 feet)
{
    const Side n = {plane.normal.x, plane.normal.y, plane.normal.z, plane.distance_u};
    const double end_z = (double)feet.z + (n.z > 0 ? hull.min.z : hull.max.z);
    return (Side){n.x, n.y, n.z, n.distance_u - n.x * feet.x - n.y * feet.y - n.z * end_z};
}

/* False, with nothing written, if all of it is behind the line. */
static bool cut(const Section *whole, Side line, int side, Section *part)
{
    double heights[SIDES_MAX];
    bool reaches_over = false;
    for (int i = 0; i < whole->count; i++) {
        heights[i] = line.x * whole->corners[i].x + line.y * whole->corners[i].y - line.distance_u;
        reaches_over |= heights[i] > 0;
    }
    if (!reaches_over) {
        return false;
    }
    part->count = 0;
    for (int i = 0; i < whole->count && part->count + 2 <= SIDES_MAX; i++) {
        const int next = i + 1 < whole->count ? i + 1 : 0;
        const Corner a = whole->corners[i];
        const Corner b = whole->corners[next];
        if (heights[i] <= 0) {
            part->corners[part->count++] = a;
        }
        if ((heights[i] <= 0) != (heights[next] <= 0)) {
            const double share = heights[i] / (heights[i] - heights[next]);
            part->corners[part->count++] =
                (Corner){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y),
                         heights[i] <= 0 ? side : a.side};
        }
    }
    return true;
}

/* The first four sides are those of the solid's bounds. */
static const Section *draw(const Side *sides, int count, float taller_u, Section drafts[2])
{
    const double south = -sides[0].distance_u - SLACK_U;
    const double east = sides[1].distance_u + SLACK_U;
    const double north = sides[2].distance_u + SLACK_U;
    const double west = -sides[3].distance_u - SLACK_U;
    Section *section = &drafts[0];
    section->count = 4;
    for (int i = 0; i < 4; i++) {
        section->corners[i] = (Corner){i == 1 || i == 2 ? east : west, i >= 2 ? north : south, i};
    }
    for (int i = 4; i < count; i++) {
        Side line = sides[i];
        line.distance_u += fabs(line.z) * taller_u + SLACK_U;
        Section *other = &drafts[section == &drafts[0]];
        section = cut(section, line, i, other) ? other : section;
    }
    return section;
}

static Side blend(Side a, double of_a, Side b, double of_b)
{
    return (Side){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                  a.distance_u * of_a + b.distance_u * of_b};
}

/* Any sum of two sides has the solid behind it too. This finds the one that faces the origin from
 * their corner or, if they cannot face it, the nearer side. */
static Side facing_origin(Side a, Side b, Corner corner)
{
    const double turn = a.x * b.y - a.y * b.x;
    const double of_a = corner.y * b.x - corner.x * b.y;
    const double of_b = corner.x * a.y - corner.y * a.x;
    if (of_a <= 0 || of_b <= 0 ||
        turn * turn <= PARALLEL * PARALLEL * (a.x * a.x + a.y * a.y) * (b.x * b.x + b.y * b.y)) {
        return of_b <= 0 ? a : b;
    }
    return blend(a, of_a, b, of_b);
}

/* The side, or sum of two, that the origin is furthest in front of. Returns how far, in 2D. */
static double widest_gap_u(const Section *section, const Side *sides, Side *best)
{
    double widest_u = 0;
    int before = section->count - 1;
    for (int i = 0; i < section->count; before = i++) {
        const Corner corner = section->corners[i];
        const Side side =
            facing_origin(sides[section->corners[before].side], sides[corner.side], corner);
        const double ahead = -side.x * corner.x - side.y * corner.y;
        const double gap_u = ahead > 0 ? ahead / sqrt(side.x * side.x + side.y * side.y) : 0;
        if (gap_u > widest_u) {
            widest_u = gap_u;
            *best = side;
        }
    }
    return widest_u;
}

bool ns_section_separate(const NsSolid *solid, const NsPlane *planes, NsBox hull, NsVec3 feet,
                         float taller_u, float wider_u, NsPlane *plane)
{
    const NsBox box = solid->bounds;
    Side sides[SIDES_MAX];
    sides[0] = (Side){0, -1, 0, (double)feet.y - box.min.y};
    sides[1] = (Side){1, 0, 0, (double)box.max.x - feet.x};
    sides[2] = (Side){0, 1, 0, (double)box.max.y - feet.y};
    sides[3] = (Side){-1, 0, 0, (double)feet.x - box.min.x};
    for (int i = 0; i < solid->plane_count; i++) {
        sides[4 + i] = side_of(planes[solid->first_plane + i], hull, feet);
    }
    Section drafts[2];
    Side side = {0};
    const Section *section = draw(sides, 4 + solid->plane_count, taller_u, drafts);
    if (widest_gap_u(section, sides, &side) + SLACK_U <= hull.max.x + wider_u) {
        return false;
    }
    const double level = side.x * side.x + side.y * side.y;
    const double length = sqrt(level + side.z * side.z);
    *plane =
        (NsPlane){{(float)(side.x / length), (float)(side.y / length), (float)(side.z / length)},
                  (float)((side.distance_u + sqrt(level) * hull.max.x) / length)};
    return true;
}
