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

/// Of those that any of the overrides has.
QStringList namesOfSettings(const std::vector<const ClipOverride*>& overrides) {
    const auto any = [&](const auto& has) { return std::ranges::any_of(overrides, has); };
    using Own = const ClipOverride*;
    const std::pair<bool, QString> settings[] = {
        {any([](Own own) { return own->codec.has_value(); }), ScopeFrame::tr("codec")},
        {any([](Own own) { return own->quantizedBits || own->smallestThreeBits; }), ScopeFrame::tr("bits")},
        {any([](Own own) { return own->toleranceMm.has_value(); }), ScopeFrame::tr("tolerance")},
        {any([](Own own) { return own->shellCm.has_value(); }), ScopeFrame::tr("shell")},
        {any([](Own own) { return own->stillTracks.has_value(); }), ScopeFrame::tr("still tracks")},
        {any([](Own own) { return !own->bones.empty(); }), ScopeFrame::tr("bone settings")}};
    QStringList names;
    for (const auto& [isOwn, name] : settings) {
        if (isOwn)
            names.append(name);
    }
    return names;
}

} // namespace

ScopeFrame::ScopeFrame(ClipDocument& document, QWidget* content, QWidget* parent)
    : QWidget(parent), document_(document), content_(content), scopes_(new QButtonGroup(this)), footer_(new QWidget),
      ownSettings_(plainLabel({})) {
    makeFooter();
    stackIn(this, {makeSwitch(), content, footer_}, content);
    connect(&document, &ClipDocument::changed, this, &ScopeFrame::showScope);
    connect(&document, &ClipDocument::scopedClipsChanged, this, &ScopeFrame::showScope);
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
    addButton(Scope::ThisClip, "thisClipScope", tr("This Clip"),
              tr("Give the current clip, or all that are selected, settings of their own"));
    connect(scopes_, &QButtonGroup::idClicked, this, [this](int scope) { document_.setScope(Scope(scope)); });
    return row->parentWidget();
}

void ScopeFrame::makeFooter() {
    ownSettings_->setWordWrap(true);
    setMarkColor(*ownSettings_, Mark::OwnSettings);
    auto* wayBack = new QPushButton(tr("Use Shared"));
    wayBack->setObjectName("useShared");
    wayBack->setToolTip(tr("Take away these settings of their own"));
    connect(wayBack, &QPushButton::clicked, this,
            [this] { document_.useSharedSettings(std::vector(document_.scopedClips())); });

    rowOf({ownSettings_, wayBack}, ownSettings_, {10, 4, 10, 4}, footer_);
    footer_->hide();
}

void ScopeFrame::showScope() {
    scopes_->button(static_cast<int>(document_.scope()))->setChecked(true);

    const std::size_t count = document_.scopedClips().size();
    scopes_->button(static_cast<int>(Scope::ThisClip))
        ->setText(count > 1 ? tr("%1 Clips").arg(count) : tr("This Clip"));
    // The controls then show the profile's values, which are not theirs to change.
    content_->setEnabled(!document_.shownProfile());

    std::vector<const ClipOverride*> overrides;
    for (const std::size_t clip : document_.scopedClips()) {
        if (const ClipOverride* own = document_.ownSettings(clip))
            overrides.push_back(own);
    }
    footer_->setVisible(!overrides.empty());
    const QString names = namesOfSettings(overrides).join(", ");
    ownSettings_->setText(count > 1 ? tr("● Own in %1 of %2 clips: %3").arg(overrides.size()).arg(count).arg(names)
                                    : tr("● This clip's own: %1").arg(names));
}

} // namespace posepress
