#include "widgets/welcome_page.h"

#include "widgets/labels.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QBoxLayout>
#include <QDir>
#include <QPushButton>

namespace posepress {
namespace {

constexpr int columnWidth = 230;
constexpr qsizetype maxListedFiles = 6;

} // namespace

WelcomePage::WelcomePage(const QString& formats, const QStringList& samplePaths, QWidget* parent)
    : QWidget(parent), columns_(new QHBoxLayout) {
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);

    auto* logo = new QLabel;
    logo->setPixmap(themeIcon(Icon::Application).pixmap(72));
    auto* browse = new QPushButton(tr("Open a File…"));
    browse->setObjectName("primary");
    browse->setMinimumSize(180, 34);
    connect(browse, &QPushButton::clicked, this, &WelcomePage::browseRequested);
    auto* database = new QPushButton(tr("Open a Folder as a Motion Database…"));
    database->setObjectName("quiet");
    database->setCursor(Qt::PointingHandCursor);
    connect(database, &QPushButton::clicked, this, &WelcomePage::databaseRequested);
    columns_->setAlignment(Qt::AlignCenter);
    columns_->addWidget(makeFileColumn(tr("Samples"), samplePaths));

    auto* layout = new QVBoxLayout(this);
    const auto addCentred = [layout](QWidget* widget, int spaceAfter) {
        layout->addWidget(widget, 0, Qt::AlignHCenter);
        layout->addSpacing(spaceAfter);
    };
    layout->addStretch(2);
    addCentred(logo, 4);
    addCentred(plainLabel("Posepress", TextStyle::Title), 0);
    addCentred(plainLabel(tr("See what compression does to your animation."), TextStyle::Heading), 28);
    addCentred(browse, 4);
    addCentred(plainLabel(tr("or drop files anywhere in this window"), TextStyle::Muted), 0);
    addCentred(plainLabel(formats, TextStyle::Muted), 8);
    addCentred(database, 20);
    layout->addLayout(columns_);
    layout->addStretch(3);
}

void WelcomePage::setRecentFiles(const QStringList& paths) {
    if (recentColumn_) {
        recentColumn_->hide();
        recentColumn_->deleteLater();
    }
    recentColumn_ = makeFileColumn(tr("Recent"), paths);
    columns_->addWidget(recentColumn_);
}

QWidget* WelcomePage::makeFileColumn(const QString& heading, const QStringList& paths) {
    auto* column = new QWidget(this);
    column->setFixedWidth(columnWidth);
    if (paths.isEmpty())
        column->hide();
    auto* layout = new QVBoxLayout(column);
    layout->setSpacing(0);
    layout->addWidget(plainLabel(heading, TextStyle::Strong), 0, Qt::AlignHCenter);
    layout->addSpacing(6);
    for (const QString& path : paths.mid(0, maxListedFiles)) {
        const QString name = fontMetrics().elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, columnWidth - 40);
        auto* button = new QPushButton(plainButtonText(name));
        button->setObjectName("listEntry");
        button->setToolTip(plainToolTip(QDir::toNativeSeparators(path)));
        button->setCursor(Qt::PointingHandCursor);
        connect(button, &QPushButton::clicked, this, [this, path] { emit fileChosen(path); });
        layout->addWidget(button);
    }
    layout->addStretch();
    return column;
}

} // namespace posepress
