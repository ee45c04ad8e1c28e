/* Godot 4 scenes, as a level or as a mesh, and lone navigation meshes. */
#include "nav/base/hash.h"
#include "nav/formats/godot/navigation.h"
#include "nav/formats/godot/solids.h"
#include "nav/formats/unmodelled.h"

typedef struct Opened {
    NsGodotLevel level;
    NsGodotNavigation navigation;
    NsGodotSolids solids;
} Opened;

static bool open_level(Opened *opened, NsArena *arena, const NsFile *file,
                       const NsMapSource *source, bool wants_solids, NsError *error)
{
    *opened = (Opened){.solids = {&opened->level, .mesh = &opened->navigation.model}};
    return ns_godot_open_level(&opened->level, arena, file, source, wants_solids, error) &&
           ns_godot_read_navigation(&opened->level, &opened->navigation);
}

static void close_level(Opened *opened)
{
    ns_godot_free_solids(&opened->solids);
    ns_godot_free_navigation(&opened->navigation);
    ns_godot_close_level(&opened->level);
}

/* The fault may be in a file that this one refers to. Returns false. */
static bool name_file(const NsReading *reading)
{
    const char *path = reading->file->path;
    return strncmp(reading->error->message, path, strlen(path)) != 0 &&
           NS_FAIL_WITHIN(reading->error, "%s", path);
}

/* NULL if the file is not Godot's. The answer lasts as long as `arena`. */
static const char *type_of(NsArena *arena, const NsFile *file)
{
    NsGodotResource main;
    return ns_godot_peek(arena, file, &main) ? main.type : NULL;
}

static bool recognise_as(const NsFile *file, bool as_scene)
{
    NsArena arena = {0};
    const char *type = type_of(&arena, file);
    const bool fits = type != NULL && (strcmp(type, "PackedScene") == 0) == as_scene;
    ns_arena_free(&arena);
    return fits;
}

static bool recognise_scene(const NsFile *file)
{
    return recognise_as(file, true);
}

static bool recognise_resource(const NsFile *file)
{
    return recognise_as(file, false);
}

static void finish_reading(const NsReading *reading, const NsGodotLevel *level, bool lists_notes)
{
    NsMap *map = reading->map;
    const NsTextList *notes = &level->unmodelled;
    map->hash = ns_hash_word(map->hash, level->project.hash);
    for (int i = 0; i < notes->count && lists_notes; i++) {
        NS_PUSH(map->unmodelled, ns_arena_text(&map->arena, notes->items[i]));
    }
    if (lists_notes) {
        ns_map_warn_of_unmodelled(map);
    }
}

/* A bake follows the scene's NavigationMesh, if it has one, and keeps its links. */
static void choose_bake(const NsReading *reading, const NsGodotNavigation *navigation)
{
    static const struct {
        const char *name;
        NsBakeKey key;
        float usual, least, most;
    } SETTINGS[] = {
        {"cell_size", NS_BAKE_CELL_U, 0.25f, 0.01f, 10},
        {"cell_height", NS_BAKE_CELL_HEIGHT_U, 0.25f, 0.01f, 10},
        {"region_min_size", NS_BAKE_REGION_MIN_CELLS, 2, 0, 150},
        {"region_merge_size", NS_BAKE_REGION_MERGE_CELLS, 20, 0, 150},
        {"edge_max_error", NS_BAKE_EDGE_ERROR_CELLS, 1.3f, 0.1f, 100},
        {"sample_partition_type", NS_BAKE_PARTITION, NS_WATERSHED, NS_WATERSHED, NS_LAYERS},
        {"filter_low_hanging_obstacles", NS_BAKE_FILTER_LOW_OBSTACLES, 0, 0, 1},
        {"filter_ledge_spans", NS_BAKE_FILTER_LEDGES, 0, 0, 1},
        {"filter_walkable_low_height_spans", NS_BAKE_FILTER_LOW_ROOFS, 0, 0, 1},
    };
    NsMap *map = reading->map;
    for (int i = 0; i < NS_COUNT_OF(SETTINGS) && navigation->settings != NULL; i++) {
        const float value = (float)ns_godot_number(navigation->settings->properties,
                                                   SETTINGS[i].name, SETTINGS[i].usual);
        if (value >= SETTINGS[i].least && value <= SETTINGS[i].most) {
            ns_bake_set(&map->bake, SETTINGS[i].key,
                        value * (ns_bake_key_is_length(SETTINGS[i].key) ? map->frame.unit_u : 1));
        }
    }
    NsOffMeshLink *links = NS_ARENA_NEW(&map->arena, NsOffMeshLink, navigation->links.count);
    for (int i = 0; i < navigation->links.count; i++) {
        links[i] = navigation->links.items[i];
        links[i].from = ns_frame_to_world(map->frame, links[i].from);
        links[i].to = ns_frame_to_world(map->frame, links[i].to);
        links[i].radius_u *= map->frame.unit_u;
    }
    map->bake.links = links;
    map->bake.link_count = navigation->links.count;
}

static bool refuse_floorless(const NsReading *reading, const Opened *opened)
{
    const NsTextList *notes = &opened->level.unmodelled;
    return NS_GODOT_FAIL(
        reading->error, opened->level.scene.root->place, "%s%s%s",
        opened->navigation.model.faces.count > 0
            ? "nothing is under most of the scene's navigation mesh, and scripts are not run. To "
              "play the mesh alone, give --geometry inferred"
            : "the scene has no static collision shape and draws no level, and scripts are not "
              "run. Name the scene that holds the level",
        notes->count > 0 ? ". Not modelled: " : "", notes->count > 0 ? notes->items[0] : "");
}

static bool read_scene(const NsReading *reading)
{
    Opened opened;
    NsGodotSolids *solids = &opened.solids;
    NsModel model = {0};
    bool ok = open_level(&opened, reading->scratch, reading->file, reading->source, true,
                         reading->error) &&
              ns_godot_choose_solids(solids) &&
              (solids->are_floor || refuse_floorless(reading, &opened));
    if (ok) {
        ns_godot_place_solids(solids, &model);
        ok = ns_model_add_solids(reading, &model);
    }
    if (ok && solids->drawn_count > 0) {
        NS_MAP_WARN(reading->map,
                    "%s has no collision shapes%s, so bots collide with what is drawn.",
                    reading->file->path,
                    solids->drawn_count == solids->parts.count ? ""
                    : solids->mesh->faces.count > 0 ? " under most of its navigation mesh"
                                                    : " under its characters");
    }
    if (ok) {
        choose_bake(reading, &opened.navigation);
        finish_reading(reading, &opened.level, true);
    }
    ns_model_free(&model);
    close_level(&opened);
    return ok || name_file(reading);
}

/* A lone NavigationMesh is in its region's space, and holds no links. So if the map is a scene, the
 * mesh is played as part of that. */
static bool open_mesh(Opened *opened, const NsReading *reading)
{
    NsArena *arena = reading->scratch;
    NsFile scene = reading->geometry != NULL ? *reading->geometry : *reading->file;
    NsError ignored;
    const char *map_path = ns_godot_main_scene(arena, reading->source->file, &ignored);
    const bool is_lone = !recognise_scene(reading->file);
    if (is_lone && reading->geometry == NULL && map_path != NULL) {
        ns_file_read(arena, map_path, &scene, &ignored);
    }
    if (!is_lone || !recognise_scene(&scene)) {
        return open_level(opened, arena, reading->file, reading->source, false, reading->error);
    }
    *opened = (Opened){0};
    return ns_godot_open_level(&opened->level, arena, &scene, reading->source, false,
                               reading->error) &&
           ns_godot_swap_mesh(&opened->level, reading->file) &&
           ns_godot_read_navigation(&opened->level, &opened->navigation);
}

static bool read_mesh(const NsReading *reading)
{
    Opened opened;
    NsGodotNavigation *navigation = &opened.navigation;
    bool ok =
        open_mesh(&opened, reading) &&
        (navigation->model.faces.count > 0 ||
         NS_FAIL(reading->error,
                 "%s: has no navigation mesh with a polygon in it; bake one in Godot, and save",
                 reading->file->path));
    const int own_links = navigation->links.count;
    ok = ok && ns_godot_connect(&opened.level, navigation) &&
         ns_model_make_mesh(reading, &navigation->model, navigation->links.items,
                            navigation->links.count);
    if (ok) {
        ns_map_add_count(reading->map, NULL, "regions", navigation->model.nodes.count);
        ns_map_add_count(reading->map, NULL, "off_mesh_links", own_links);
        finish_reading(reading, &opened.level, reading->map->unmodelled.count == 0);
    }
    close_level(&opened);
    return ok || name_file(reading);
}

/* A scene that cannot be read is said to have geometry, so that reading it gives the reason. One
 * whose few solids are no floor, such as a marker for a target, is only a mesh. */
static NsContents contents_of(const NsFile *file, const NsMapSource *source)
{
    NsArena arena = {0};
    NsError ignored;
    Opened opened;
    NsContents contents = {.has_geometry = true};
    if (open_level(&opened, &arena, file, source, false, &ignored) &&
        opened.navigation.model.faces.count > 0) {
        contents.has_mesh = true;
        contents.has_geometry = opened.level.has_unread_models ||
                                !ns_godot_choose_solids(&opened.solids) || opened.solids.are_floor;
    }
    close_level(&opened);
    ns_arena_free(&arena);
    return contents;
}

static float size_of(NsGodotValue settings, const char *key, double usual)
{
    const double size = ns_godot_number(settings, key, usual);
    return size >= 0 && size < 1e6 ? (float)size : -1;
}

static const NsGodotNode *first_agent(const NsGodotNode *node)
{
    const NsGodotNode *agent = ns_godot_node_is(node, "NavigationAgent3D") ? node : NULL;
    for (const NsGodotNode *child = node->first_child; child && !agent; child = child->next) {
        agent = first_agent(child);
    }
    return agent;
}

static void find_agent_sizes(NsArena *scratch, const NsFile *file, const NsMapSource *source,
                             NsAgentSizes *sizes)
{
    NsError ignored;
    Opened opened;
    const bool is_open = open_level(&opened, scratch, file, source, false, &ignored);
    if (is_open && opened.navigation.settings != NULL) {
        const NsGodotValue settings = opened.navigation.settings->properties;
        sizes->radius_m = size_of(settings, "agent_radius", 0.5);
        sizes->height_m = size_of(settings, "agent_height", 1.5);
        sizes->step_m = size_of(settings, "agent_max_climb", 0.25);
        sizes->slope_degrees = size_of(settings, "agent_max_slope", 45);
    }
    const NsGodotNode *root = is_open ? opened.level.scene.root : NULL;
    const NsGodotNode *agent = root != NULL ? first_agent(root) : NULL;
    if (agent != NULL) {
        sizes->path_distance_m = size_of(agent->properties, "path_desired_distance", -1);
    }
    close_level(&opened);
}

#define IN_METRES                                                                                  \
    .profile = "recast", .unitless = true, .y_up = true, .find_agent_sizes = find_agent_sizes

const NsFormat NS_FORMAT_GODOT_MESH = {"godot-mesh",
                                       .holds_mesh = true,
                                       .is_ready_mesh = true,
                                       IN_METRES,
                                       .recognise = recognise_resource,
                                       .read = read_mesh};

const NsFormat NS_FORMAT_GODOT_SCENE = {"godot-scene",
                                        IN_METRES,
                                        .as_mesh = &NS_FORMAT_GODOT_MESH,
                                        .recognise = recognise_scene,
                                        .read = read_scene,
                                        .contents = contents_of};
