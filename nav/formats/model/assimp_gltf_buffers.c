#include "nav/formats/model/assimp_gltf_buffers.h"

#include <ctype.h>
#include <string.h>

#include "nav/base/base64.h"
#include "nav/base/reader.h"
#include "nav/base/unicode.h"

enum { GLB_JSON = 0x4E4F534A, GLB_BINARY = 0x004E4942 };

static NsFile read_chunk(NsReader *in, uint32_t *type)
{
    const size_t size = (size_t)ns_read_count(in, 4, 1, "bytes");
    *type = ns_read_uint(in, 4, "chunk type");
    const uint8_t *bytes = in->file->bytes + in->offset;
    ns_read_skip(in, size, "chunk");
    return (NsFile){in->file->path, bytes, in->failed ? 0 : size};
}

bool ns_glb_split(NsArena *arena, const NsFile *file, NsFile *text, NsFile *binary, NsError *error)
{
    NsReader in = {.file = file, .error = error, .record = "header"};
    ns_read_skip(&in, 4, "magic");
    const uint32_t version = ns_read_uint(&in, 4, "version");
    const uint32_t size = ns_read_uint(&in, 4, "length");
    if (version != 2) {
        ns_reader_fail(&in, 4, "GLB version %u is not supported; export glTF 2.0", version);
    } else if (size > file->size) {
        ns_reader_fail(&in, 8, "the file should have %u bytes, but has %zu (truncated?)", size,
                       file->size);
    }
    uint32_t type = 0;
    NS_AT_RECORD(&in, "first chunk");
    *text = read_chunk(&in, &type);
    if (type != GLB_JSON) {
        ns_reader_fail(&in, 16, "it is not JSON");
    }
    /* Some exporters pad it with NULs. */
    while (text->size > 0 && text->bytes[text->size - 1] == '\0') {
        text->size--;
    }
    *text = ns_file_copy(arena, text);
    NS_AT_RECORD(&in, "second chunk");
    const NsFile second = in.offset < size ? read_chunk(&in, &type) : (NsFile){0};
    *binary = type == GLB_BINARY ? second : (NsFile){0};
    return !in.failed;
}

/* An escaped NUL stays as it is written, and so cannot cut the name short. */
static const char *decode_uri(NsArena *arena, const char *uri)
{
    char *path = NS_ARENA_NEW(arena, char, strlen(uri) + 1);
    for (char *to = path; *uri != '\0'; to++) {
        const bool is_escape =
            uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        const long code = is_escape ? strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16) : 0;
        *to = (char)(code != 0 ? code : *uri == '\\' ? '/' : *uri);
        uri += code != 0 ? 3 : 1;
    }
    return path;
}

static bool is_inside(NsArena *arena, const char *real_path, const char *folder)
{
    const char *real = ns_real_path(arena, folder[0] != '\0' ? folder : ".");
    const size_t length = real == NULL || strcmp(real, "/") == 0 ? 0 : strlen(real);
    return real != NULL && strncmp(real_path, real, length) == 0 && real_path[length] == '/';
}

bool ns_gltf_read_inline(NsArena *arena, const char *uri, NsFile *file)
{
    static const char MARK[] = ";base64,";
    const char *mark = strstr(uri, MARK);
    uint8_t *bytes = NS_ARENA_NEW(arena, uint8_t, strlen(uri) * 3 / 4);
    *file = (NsFile){.bytes = bytes};
    return mark != NULL && ns_base64_decode(mark + strlen(MARK), bytes, &file->size);
}

bool ns_gltf_read_uri(NsArena *arena, const char *from, const char *uri, const char *root,
                      NsFile *file, NsError *error)
{
    const char *name = decode_uri(arena, uri);
    if (name[0] == '/' || uri[strcspn(uri, ":/")] == ':') {
        return NS_FAIL(error,
                       "\"%.200s\" is not a relative path, and nothing is fetched from elsewhere; "
                       "export a .glb, which holds its own data",
                       uri);
    }
    const char *path = ns_path_beside(arena, from, name);
    const char *real = ns_real_path(arena, path);
    if (real == NULL) {
        return NS_FAIL_ERRNO(error, path, "open");
    }
    if (!is_inside(arena, real, root)) {
        return NS_FAIL(error,
                       "\"%.200s\" leads out of the folder %s, so it is not read; copy the file "
                       "in, or export a .glb",
                       uri, root);
    }
    return ns_file_read(arena, path, file, error);
}
