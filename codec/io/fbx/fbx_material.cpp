#include "codec/io/fbx/fbx_material.h"

#include "codec/io/text.h"

#include <QByteArray>

#include <algorithm>

namespace posepress {
namespace {

/// The text form cuts long values into pieces.
std::string joinedText(const FbxRecord& record) {
    std::string text;
    for (const FbxRecord::Value& value : record.values) {
        if (const auto* piece = std::get_if<std::string>(&value))
            text += *piece;
    }
    return text;
}

/// Modelling tools put their own shaders' inputs behind a prefix, as in "Maya|baseColor".
std::optional<SceneImage> imageOn(const FbxObject& material, std::initializer_list<std::string_view> inputs,
                                  FbxForm form) {
    for (const auto& [linked, property] : material.inputs) {
        const std::vector<const FbxObject*> layers = linked->inputsOfType("Texture");
        const FbxObject& texture = layers.empty() ? *linked : *layers.front();
        if (texture.type != "Texture" ||
            std::ranges::count(inputs, lowerCase(property.substr(property.rfind('|') + 1))) == 0)
            continue;
        SceneImage image{joinedText(texture.record->child("RelativeFilename"))};
        if (image.path.empty())
            image.path = joinedText(texture.record->child("FileName"));
        for (const FbxObject* video : texture.inputsOfType("Video"))
            image.bytes = joinedText(video->record->child("Content"));
        if (form == FbxForm::Text)
            image.bytes = QByteArray::fromBase64(QByteArray::fromStdString(image.bytes)).toStdString();
        if (!image.path.empty() || !image.bytes.empty())
            return image;
    }
    return std::nullopt;
}

} // namespace

SceneMaterial readFbxMaterial(const FbxObject& material, FbxForm form) {
    SceneMaterial read{material.name};
    read.colourImage = imageOn(material, {"diffusecolor", "basecolor", "base_color_map", "tex_color_map"}, form);
    read.normalImage = imageOn(material, {"normalmap", "normalcamera", "norm_map", "tex_normal_map"}, form);
    read.hasSeeThroughImage = imageOn(material, {"transparentcolor", "transparencyfactor"}, form).has_value();
    // A texture takes the colour's place.
    if (!read.colourImage)
        std::ranges::copy(material.properties.vector("DiffuseColor", 0.8), read.colour.begin());
    read.colour[3] = read.hasSeeThroughImage ? 1 : material.properties.number("Opacity", 1);
    return read;
}

} // namespace posepress
