/* The lists of a JSON map that are for cars. */
#ifndef NS_FORMATS_JSON_MAP_TRACK_LISTS_H
#define NS_FORMATS_JSON_MAP_TRACK_LISTS_H

#include "nav/formats/json_map/shapes.h"

void ns_json_map_read_node(NsJson *json, NsMap *map, const cJSON *object, int index);
void ns_json_map_read_checkpoint(NsJson *json, NsMap *map, const cJSON *object, int index);
void ns_json_map_read_slot(NsJson *json, NsMap *map, const cJSON *object, int index);
void ns_json_map_read_pickup(NsJson *json, NsMap *map, const cJSON *object, int index);
void ns_json_map_read_fuel_zone(NsJson *json, NsMap *map, const cJSON *object, int index);
void ns_json_map_read_goal(NsJson *json, NsMap *map, const cJSON *object, int index);

#endif
