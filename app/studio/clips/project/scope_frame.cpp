#include "app/studio/clips/project/scope_frame.h"

#include "app/document/clips/clip_document.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/project/marks.h"

#include <QButtonGroup>
#include <QPushButton>

namespace posepress {
namespace {

constexpr const char* switchStyle =
    "QPushButton { padding: 3px 8px; }"
    "QPushButton:checked { background: palette(highlight); color: palette(highlighted-text); }";

QStringList namesOfSettings(const ClipOverride& own) {
    const std::pair<bool, QString> settings[] = {{own.codec.has_value(), ScopeFrame::tr("codec")},
                                                 {own.quantizedBits || own.smallestThreeBits, ScopeFrame::tr("bits")},
                                                 {own.toleranceMm.has_value(), ScopeFrame::tr("tolerance")},
                                                 {own.shellCm.has_value(), ScopeFrame::tr("shell")},
                                                 {own.stillTracks.has_value(), ScopeFrame::tr("still tracks")},
                                                 {!own.bones.empty(), ScopeFrame::tr("bone settings")}};
    QStringList names;
    for (const auto& [isOwn, name] : settings) {
        if (isOwn)
            names.append(name);
    }
    return names;
}

} // namespace

ScopeFrame::ScopeFrame(ClipDocument& document, QWidget* content, QWidget* parent)
    : QWidget(parent), document_(document), scopes_(new QButtonGroup(this)), footer_(new QWidget),
      ownSettings_(plainLabel({})) {
    makeFooter();
    stackIn(this, {makeSwitch(), content, footer_}, content);
    connect(&document, &ClipDocument::changed, this, &ScopeFrame::showScope);
}

QWidget* ScopeFrame::makeSwitch() {
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins(10, 6, 10, 0);
    row->setSpacing(2);
    const auto addButton = [&](Scope scope, const char* name, const QString& text, const QString& toolTip) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setToolTip(toolTip);
        button->setStyleSheet(switchStyle);
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        scopes_->addButton(button, static_cast<int>(scope));
        row->addWidget(button);
    };
    addButton(Scope::AllClips, "allClipsScope", tr("All Clips"), tr("Change the settings that the clips share"));
    addButton(Scope::ThisClip, "thisClipScope", tr("This Clip"), tr("Give the current clip settings of its own"));
    connect(scopes_, &QButtonGroup::idClicked, this, [this](int scope) { document_.setScope(Scope(scope)); });
    return row->parentWidget();
}

void ScopeFrame::makeFooter() {
    ownSettings_->setWordWrap(true);
    setMarkColor(*ownSettings_, Mark::OwnSettings);
    auto* wayBack = new QPushButton(tr("Use Shared"));
    wayBack->setObjectName("useShared");
    wayBack->setToolTip(tr("Take away this clip's own settings"));
    connect(wayBack, &QPushButton::clicked, this,
            [this] { document_.useSharedSettings(std::vector{document_.currentClip()}); });

    rowOf({ownSettings_, wayBack}, ownSettings_, {10, 4, 10, 4}, footer_);
    footer_->hide();
}

void ScopeFrame::showScope() {
    scopes_->button(static_cast<int>(document_.scope()))->setChecked(true);

    const ClipOverride* own = document_.ownSettings(document_.currentClip());
    footer_->setVisible(own != nullptr);
    if (own)
        ownSettings_->setText(tr("● This clip's own: %1").arg(namesOfSettings(*own).join(", ")));
}

} // namespace posepress
