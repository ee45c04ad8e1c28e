#include <inttypes.h>

#include "nav/base/units.h"
#include "sim/tools/map/map.h"

static void write_vertex(FILE *out, NsFrame frame, NsVec3 point)
{
    const NsCoordinates at = ns_frame_coordinates(frame, point);
    const int digits = ns_coordinate_digits(frame, 7);
    fprintf(out, "v %.*g %.*g %.*g\n", digits, at.axes[0], digits, at.axes[1], digits, at.axes[2]);
}

void ns_write_obj(FILE *out, const NsPolygons *polygons, NsFrame frame)
{
    int vertices = 0;
    fputs(NS_BAKED_OBJ_HEADER, out);
    for (int i = 0; i < polygons->list.count; i++) {
        const NsPolygon *polygon = &polygons->list.items[i];
        fprintf(out, "g area_%" PRIu32 "\n", polygon->id);
        for (int k = 0; k < polygon->corner_count; k++) {
            write_vertex(out, frame, polygon->corners[k]);
        }
        fputc('f', out);
        for (int k = 0; k < polygon->corner_count; k++) {
            fprintf(out, " %d", ++vertices);
        }
        fputc('\n', out);
    }
    for (int i = 0; i < polygons->links.count; i++, vertices += 2) {
        fputs(i == 0 ? "g off_mesh_links\n" : "", out);
        write_vertex(out, frame, polygons->links.items[i].from);
        write_vertex(out, frame, polygons->links.items[i].to);
        fprintf(out, "l %d %d\n", vertices + 1, vertices + 2);
    }
}
