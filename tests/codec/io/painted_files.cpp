#include "tests/codec/io/painted_files.h"

#include "tests/codec/io/arm_collada.h"
#include "tests/codec/io/fbx_file.h"
#include "tests/codec/io/gltf_file.h"

#include <QBuffer>
#include <QImage>

#include <algorithm>
#include <cmath>

namespace posepress::testing {
namespace {

std::string numbersRecord(const std::string& name, const std::string& numbers) {
    return name + ": *1 {\na: " + numbers + "\n}\n";
}

} // namespace

std::string squareFbx(const std::string& texturePath) {
    FbxFile file;
    const int joint = file.addJoint("a", 0);
    file.animate(joint, "Lcl Translation", "X", {{0, 0}, {30, 2}});
    const int model = file.addObject("Model", "Model::body", "Mesh", "");
    const int geometry = file.addObject(
        "Geometry", "Geometry::", "Mesh",
        numbersRecord("Vertices", "0,0,0,1,0,0,1,1,0,0,1,0") + numbersRecord("PolygonVertexIndex", "0,1,-3,0,2,-4") +
            "LayerElementUV: 0 {\nMappingInformationType: \"ByPolygonVertex\"\n"
            "ReferenceInformationType: \"IndexToDirect\"\n" +
            numbersRecord("UV", "0,0,1,0,1,1,0,0.75") + numbersRecord("UVIndex", "0,1,2,0,2,3") +
            "}\nLayerElementMaterial: 0 {\n" + numbersRecord("Materials", "0,1") + "}\n");
    const int skin = file.addObject("Deformer", "Deformer::", "Skin", "");
    const int cluster = file.addObject("Deformer", "SubDeformer::", "Cluster",
                                       numbersRecord("Indexes", "0,1,2,3") + numbersRecord("Weights", "1,1,1,1") +
                                           numbersRecord("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"));
    const int plain = file.addObject("Material", "Material::cloth", "",
                                     "Properties70: {\n" + fbxProperty("DiffuseColor", "0.5,0.25,0") + "}\n");
    const int painted = file.addObject("Material", "Material::skin", "", "");
    for (const auto& [from, to] : {std::pair{model, 0},
                                   {geometry, model},
                                   {skin, geometry},
                                   {cluster, skin},
                                   {joint, cluster},
                                   {plain, model},
                                   {painted, model}})
        file.connect(from, to);
    file.connect(file.addObject("Texture", "Texture::t", "", "RelativeFilename: \"" + texturePath + "\"\n"), painted,
                 "DiffuseColor");
    return file.text(0, 30);
}

std::string paintedCollada() {
    const std::string libraries = R"(<library_images><image id="img"><init_from>file:///C:/art/my%20skin.png</init_from>
</image></library_images><library_effects><effect id="fx"><profile_COMMON>
<newparam sid="face"><surface type="2D"><init_from>img</init_from></surface></newparam>
<newparam sid="look"><sampler2D><source>face</source></sampler2D></newparam>
<technique sid="t"><phong><diffuse><texture texture="look" texcoord="uv"/></diffuse></phong></technique>
</profile_COMMON></effect></library_effects>
<library_materials><material id="m" name="paint"><instance_effect url="#fx"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="pa" count="12">0 0 0 100 0 0 100 100 0 0 100 0</float_array><technique_common>
<accessor source="#pa" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<source id="u"><float_array id="ua" count="8">0 0 1 0 1 1 0 0.75</float_array><technique_common>
<accessor source="#ua" count="4" stride="2"><param name="S" type="float"/><param name="T" type="float"/></accessor>
</technique_common></source><vertices id="vs"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="2" material="slot"><input semantic="VERTEX" source="#vs" offset="0"/>
<input semantic="TEXCOORD" source="#u" offset="0" set="0"/><p>0 1 2 0 2 3</p></triangles></mesh></geometry>
</library_geometries><library_visual_scenes>)";
    return QByteArray(armCollada.data(), std::ssize(armCollada))
        .replace("<library_visual_scenes>", libraries.c_str())
        .replace("</node></node>",
                 R"(</node></node><node name="wall"><instance_geometry url="#g"><bind_material><technique_common>
<instance_material symbol="slot" target="#m"/></technique_common></bind_material></instance_geometry></node>)")
        .toStdString();
}

std::string guardGltf(const std::string& material) {
    GltfFile file(R"("nodes":[{"name":"hips","children":[1,2,5]},{"name":"body","mesh":0},
{"name":"weapon_socket","translation":[0.6,0,0],"children":[3,4]},{"name":"sword","mesh":1,"scale":[0.05,0.6,1]},
{"name":"pike","mesh":1,"scale":[0.05,1.2,1]},{"name":"cape","mesh":2,"scale":[2,1,1],"translation":[0,0,-0.05]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]},
{"primitives":[{"attributes":{"POSITION":0},"material":1}]},{"primitives":[{"attributes":{"POSITION":0,"COLOR_0":2}}]}],
"images":[{"uri":"paint.png"}],"samplers":[{"magFilter":9728,"wrapS":33071}],"textures":[{"source":0,"sampler":0}],
"materials":[)" + material +
                  R"(,{"pbrMetallicRoughness":{"baseColorFactor":[0,1,0,1]}}])");
    file.addFloats({-0.5F, 0, 0, 0.5F, 0, 0, 0.5F, 1, 0, -0.5F, 0, 0, 0.5F, 1, 0, -0.5F, 1, 0}, 3);
    file.addFloats({0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0}, 2);
    file.addFloats({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 3);
    std::vector<float> times;
    std::vector<float> turns;
    for (int frame = 0; frame <= 30; ++frame) {
        const float half = 0.1F * std::sin(0.4F * static_cast<float>(frame));
        times.push_back(static_cast<float>(frame) / 30);
        turns.insert(turns.end(), {0, 0, std::sin(half), std::cos(half)});
    }
    for (const int node : {0, 2})
        file.addChannel(node, "rotation", times, file.addFloats(turns, 4));
    return file.text();
}

std::string pngOf(unsigned left, unsigned right) {
    QImage image(2, 1, QImage::Format_ARGB32);
    image.setPixel(0, 0, left);
    image.setPixel(1, 0, right);
    QBuffer png;
    image.save(&png, "PNG");
    return png.data().toStdString();
}

} // namespace posepress::testing
