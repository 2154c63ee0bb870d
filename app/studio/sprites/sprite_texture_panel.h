#pragma once

#include "app/studio/sprites/sprite_form.h"

namespace posepress {

class SpriteList;

/// How pages are stored, and what each mip level loses.
class SpriteTexturePanel : public SpriteForm {
    Q_OBJECT

public:
    explicit SpriteTexturePanel(SpriteDocument& document);

    /// `result` is null while there is none.
    void showLevels(const SpriteKind::Result* result, int shownLevel);

signals:
    /// The user wants to see this mip level.
    void levelPicked(int level);

private:
    void addFormat();
    void addQuality();
    void addMipLevels();
    void addZstd();
    void edit(const QString& name, const std::function<void(sprites::Settings&)>& change);
    [[nodiscard]] const sprites::Settings& settings() const { return document_.project().settings; }
    /// The control's row is greyed out for a texture that takes no notice of it.
    void enableFor(QWidget* control, bool (sprites::Texture::*applies)() const);

    SpriteList* levels_;
};

} // namespace posepress
