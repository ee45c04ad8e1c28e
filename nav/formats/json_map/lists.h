/* Readers for the entries of a JSON map's lists, and for the fields that they share. */
#ifndef NS_FORMATS_JSON_MAP_LISTS_H
#define NS_FORMATS_JSON_MAP_LISTS_H

#include "nav/base/json.h"
#include "nav/map/map.h"

/* Fails if the list would make too many, which takes far less than making them. */
void ns_json_map_count_solids(NsJson *json, const cJSON *list);
void ns_json_map_read_solid(NsJson *json, NsMap *map, const cJSON *object, int index);
void ns_json_map_read_lift(NsJson *json, NsMap *map, const cJSON *object, int index);

NsVec3 ns_json_map_position(NsJson *json, const cJSON *object, const char *key);

/* From "min" and "max". */
NsBox ns_json_map_box(NsJson *json, const cJSON *object);

/* "+x", "-x", "+y" or "-y", as a unit vector. */
NsVec3 ns_json_map_direction(NsJson *json, const cJSON *object, const char *key);

/* The object's "name", else "<noun> <index>". */
const char *ns_json_map_name(NsJson *json, NsMap *map, const cJSON *object, const char *noun,
                             int index);

/* "FILE: <list>[<index>]" */
const char *ns_json_map_place(const NsJson *json, NsMap *map, const char *list, int index);

/* The lists that are for cars. */
void ns_json_map_read_node(NsJson *json, NsMap *map, const cJSON *object, int index);
void ns_json_map_read_checkpoint(NsJson *json, NsMap *map, const cJSON *object, int index);
void ns_json_map_read_slot(NsJson *json, NsMap *map, const cJSON *object, int index);
void ns_json_map_read_pickup(NsJson *json, NsMap *map, const cJSON *object, int index);
void ns_json_map_read_fuel_zone(NsJson *json, NsMap *map, const cJSON *object, int index);
void ns_json_map_read_goal(NsJson *json, NsMap *map, const cJSON *object, int index);

#endif
