#include "sim/tools/replay/recording/contacts.h"

#include "sim/parts/board.h"
#include "sim/report/viewer/shapes.h"

/* A cell is touched from this near. */
static const float TOUCH_U = 2.0f;

/* Triangles face the same way if the cosine between them is more. */
static const float ALIKE = 0.8f;
enum { TRIANGLES_MAX = 256 };

static void add_row(NsSeries *series, NsVec3 point, float half_width_u, int kind, int number)
{
    ns_series_add_point(series, point);
    ns_series_add_length(series, half_width_u);
    ns_series_add(series, kind);
    ns_series_add(series, number);
}

static void add_cells(NsSeries *series, const NsCells *cells, NsBox body)
{
    NsCellQuery query = ns_cell_query(cells, ns_box_grown(body, TOUCH_U, 0.0f));
    for (int cell; (cell = ns_cell_query_next(&query)) != NS_NO_CELL;) {
        if (cells->kinds[cell] != NS_CELL_GROUND) {
            add_row(series, ns_cell_centre(cells, cell), cells->side_u / 2, NS_CONTACT_CELL, 0);
        }
    }
}

static int order_solids(const void *a, const void *b)
{
    return NS_ORDER((*(const NsSolid *const *)a)->id, (*(const NsSolid *const *)b)->id);
}

/* One triangle may be a sliver that nobody would see. */
static void add_surface(NsSeries *series, bool *is_shown, const NsWorld *world, NsBox body, int id)
{
    const NsVec3 normal = ns_shapes_triangle_plane(world, &world->shapes.items[id]).normal;
    const NsBox near = ns_box_grown(body, body.max.x - body.min.x, 0.0f);
    const NsSolid *solids[TRIANGLES_MAX];
    int count = ns_tree_gather(&world->layers[NS_LAYER_REAL], near, solids, TRIANGLES_MAX);
    count = count < TRIANGLES_MAX ? count : TRIANGLES_MAX;
    ns_sort(solids, count, sizeof(const NsSolid *), order_solids);
    for (int i = 0; i < count; i++) {
        if (solids[i]->id != id && world->infos.items[solids[i]->id].is_triangle &&
            fabsf(ns_dot(normal, ns_shapes_triangle_plane(world, solids[i]).normal)) > ALIKE) {
            add_row(series, ns_vec(0, 0, 0), 0.0f, NS_CONTACT_SOLID, solids[i]->id);
            is_shown[solids[i]->id] = true;
        }
    }
}

void ns_add_contact(NsSeries *series, bool *is_shown, const NsPlay *play, NsBox body, int solid,
                    bool whole_surface)
{
    const NsScene *scene = &play->scene;
    const NsSolidInfo *info = ns_scene_info_of(scene, solid);
    NsVec3 offset = ns_vec(0, 0, 0);
    if (info != NULL) {
        for (int i = 0; i < scene->moving.count; i++) {
            const NsMovingSolid *moving = &scene->moving.items[i];
            offset = ns_volume_has_solid(&moving->volume, solid) ? moving->offset : offset;
        }
        add_row(series, offset, 0.0f, NS_CONTACT_SOLID, solid);
        is_shown[solid] = true;
        if (info->is_triangle && whole_surface) {
            add_surface(series, is_shown, scene->world, body, solid);
        }
    } else if (ns_scene_prop_of(scene, solid) != NS_NO_PROP) {
        add_row(series, offset, 0.0f, NS_CONTACT_PROP, ns_scene_prop_of(scene, solid));
    } else if (solid >= ns_scene_solid_of_body(scene, 0)) {
        add_row(series, offset, 0.0f, NS_CONTACT_BOT, solid - ns_scene_solid_of_body(scene, 0));
    } else if (solid != NS_NO_SOLID && ns_board_of(play) != NULL) {
        add_cells(series, &ns_board_of(play)->cells, body);
    }
}
