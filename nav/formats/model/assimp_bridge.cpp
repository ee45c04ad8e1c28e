/* Runs one of Assimp's importers on files in memory, and writes out the scene. */
#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/scene.h>

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <new>
#include <string>
#include <vector>

extern "C" {
#include "nav/base/child.h"
#include "nav/formats/model/assimp_scene.h"
}

namespace
{

class GivenFiles : public Assimp::IOSystem
{
  public:
    explicit GivenFiles(const NsAssimpInput *given) : input(given)
    {
    }
    bool Exists(const char *path) const override
    {
        return find(path) != nullptr;
    }
    char getOsSeparator() const override
    {
        return '/';
    }
    Assimp::IOStream *Open(const char *path, const char * /*mode*/) override
    {
        const NsFile *file = find(path);
        return file != nullptr ? new Assimp::MemoryIOStream(file->bytes, file->size) : nullptr;
    }
    void Close(Assimp::IOStream *stream) override
    {
        delete stream;
    }

  private:
    const NsAssimpInput *input;

    const NsFile *find(const char *path) const
    {
        for (int i = 0; i < input->file_count; i++) {
            if (strcmp(input->files[i].path, ns_path_name(path)) == 0) {
                return &input->files[i];
            }
        }
        return nullptr;
    }
};

/* Assimp carries on past some damage, and only logs that it has left a hole in the level. */
class Losses : public Assimp::LogStream
{
  public:
    const char *first_loss() const
    {
        return first.c_str();
    }

    void write(const char *line) override
    {
        const char *colon = strstr(line, ": ");
        const char *text = colon != nullptr ? colon + 2 : line;
        if (!first.empty()) {
            return;
        }
        if (strncmp(line, "Error", strlen("Error")) == 0) {
            last_error.assign(text, strcspn(text, "\n"));
        } else if (strstr(text, "out-of-range indices") != nullptr) {
            first = "meshes: a face uses a vertex that its mesh lacks";
        } else if (strstr(text, "failed to") != nullptr && strstr(text, "Model link") != nullptr) {
            first = !last_error.empty() ? last_error : "Objects: a part of a model is unreadable";
        }
    }

  private:
    std::string first;
    std::string last_error; /* which may be only a texture's */
};

void put(FILE *out, size_t number)
{
    const auto word = static_cast<uint32_t>(number);
    fwrite(&word, sizeof word, 1, out);
}

template <typename Word> void put_list(FILE *out, const Word *words, size_t count)
{
    static_assert(sizeof(Word) == sizeof(uint32_t));
    put(out, count);
    if (count > 0) {
        fwrite(words, sizeof(Word), count, out);
    }
}

void put_text(FILE *out, const char *text)
{
    std::vector<uint32_t> words(strlen(text) / sizeof(uint32_t) + 1);
    memcpy(words.data(), text, strlen(text) + 1);
    put_list(out, words.data(), words.size());
}

void put_mesh(FILE *out, const aiScene *scene, const aiMesh *mesh)
{
    int is_two_sided = 0;
    if (mesh->mMaterialIndex < scene->mNumMaterials) {
        scene->mMaterials[mesh->mMaterialIndex]->Get(AI_MATKEY_TWOSIDED, is_two_sided);
    }
    put_text(out, mesh->mName.C_Str());
    put(out, mesh->HasBones());
    put(out, is_two_sided != 0);
    put_list(out, reinterpret_cast<const float *>(mesh->mVertices), size_t{3} * mesh->mNumVertices);
    std::vector<unsigned> indices;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const aiFace &face = mesh->mFaces[i];
        if (face.mNumIndices >= 3) {
            indices.push_back(face.mNumIndices);
            indices.insert(indices.end(), face.mIndices, face.mIndices + face.mNumIndices);
        }
    }
    put_list(out, indices.data(), indices.size());
}

using Nodes = std::vector<std::pair<const aiNode *, size_t>>; /* each with its parent's number */

void list_nodes(const aiNode *node, size_t parent, Nodes &nodes)
{
    const size_t number = nodes.size();
    nodes.emplace_back(node, parent);
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        list_nodes(node->mChildren[i], number, nodes);
    }
}

/* Only an FBX has these settings. */
void put_axes(FILE *out, const aiMetadata *settings)
{
    float unit_cm = 100;
    int32_t up_axis = 1;
    int32_t up_sign = 1;
    if (settings != nullptr) {
        settings->Get("UnitScaleFactor", unit_cm);
        settings->Get("UpAxis", up_axis);
        settings->Get("UpAxisSign", up_sign);
    }
    fwrite(&unit_cm, sizeof unit_cm, 1, out);
    put(out, static_cast<uint32_t>(up_axis));
    put(out, up_sign < 0);
}

void put_scene(FILE *out, const aiScene *scene)
{
    put_axes(out, scene->mMetaData);
    put(out, scene->mNumMeshes);
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        put_mesh(out, scene, scene->mMeshes[i]);
    }
    Nodes nodes;
    if (scene->mRootNode != nullptr) {
        list_nodes(scene->mRootNode, 0, nodes);
    }
    put(out, nodes.size());
    for (const auto &[node, parent] : nodes) {
        put(out, parent);
        put_text(out, node->mName.C_Str());
        fwrite(&node->mTransformation, sizeof(float), 12, out);
        put_list(out, node->mMeshes, node->mNumMeshes);
    }
}

void keep_only(Assimp::Importer &assimp, const char *name)
{
    for (size_t i = assimp.GetImporterCount(); i-- > 0;) {
        Assimp::BaseImporter *importer = assimp.GetImporter(i);
        if (strcmp(importer->GetInfo()->mName, name) != 0) {
            assimp.UnregisterLoader(importer);
        }
    }
}

} // namespace

/* The process is about to end, so nothing is freed. */
void ns_assimp_write_scene(const void *input, FILE *out)
{
    const auto *given = static_cast<const NsAssimpInput *>(input);
    std::set_new_handler(ns_child_out_of_memory);
    static auto *losses = new Losses;
    Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)
        ->attachStream(losses, Assimp::Logger::Warn | Assimp::Logger::Err);
    static auto *assimp = new Assimp::Importer;
    keep_only(*assimp, given->importer);
    assimp->SetIOHandler(new GivenFiles(given));
    for (const char *unwanted :
         {AI_CONFIG_IMPORT_FBX_READ_ALL_GEOMETRY_LAYERS, AI_CONFIG_IMPORT_FBX_READ_MATERIALS,
          AI_CONFIG_IMPORT_FBX_READ_TEXTURES, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
          AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS}) {
        assimp->SetPropertyBool(unwanted, false);
    }
    const aiScene *scene = assimp->ReadFile(given->files[0].path, 0);
    if (scene == nullptr) {
        put_text(out, assimp->GetErrorString()[0] != '\0' ? assimp->GetErrorString() : "no scene");
    } else {
        put_text(out, losses->first_loss());
        put_scene(out, scene);
    }
}
