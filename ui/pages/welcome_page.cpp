#include "ui/pages/welcome_page.h"

#include "ui/document/preferences.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QFileInfo>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QPixmap>
#include <QPushButton>
#include <QResizeEvent>
#include <QToolButton>
#include <QVBoxLayout>

namespace swarmseg {
namespace {

constexpr QSize cardPicture(174, 116);

QLabel* centred(QLabel* label)
{
    label->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    label->setWordWrap(true);
    return label;
}

} // namespace

WelcomePage::WelcomePage(QAction* openFile, QAction* openFolder, QWidget* parent)
    : QScrollArea(parent), grid_(new QGridLayout)
{
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (const auto& [way, text] :
         {std::pair(openFile, tr("Open a photo…")), {openFolder, tr("Open a folder…")}}) {
        auto* button = new QPushButton(text);
        button->setMinimumSize(button->sizeHint() + QSize(24, 12));
        connect(button, &QPushButton::clicked, way, &QAction::trigger);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    for (const Example& example : allExamples()) {
        cards_.push_back(makeCard(example));
    }
    grid_->setAlignment(Qt::AlignHCenter);

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->addStretch(2);
    layout->addWidget(centred(headingLabel(tr("Sort a photo's pixels into classes"), 1.8)));
    layout->addWidget(centred(hintLabel(tr("Drop or paste a photo, and it is segmented at once. A folder, a "
                                           "CSV table or a project works too."))));
    layout->addSpacing(10);
    layout->addLayout(buttons);
    layout->addStretch(1);
    layout->addLayout(grid_);
    layout->addStretch(1);
    addRecentFiles(*layout);
    layout->addStretch(2);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
}

QWidget* WelcomePage::makeCard(const Example& example)
{
    auto* button = new QToolButton;
    button->setObjectName(example.name);
    button->setText(example.title);
    button->setFont(headingFont());
    button->setAccessibleDescription(example.purpose);
    QPixmap blank(cardPicture);
    blank.fill(QColor(128, 128, 128, 40));
    button->setIcon(blank);
    button->setIconSize(cardPicture);
    button->setAutoRaise(true);
    button->setCursor(Qt::PointingHandCursor);
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    connect(button, &QToolButton::clicked, this, [this, example] { Q_EMIT exampleChosen(example); });

    auto* card = new QWidget;
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(4, 4, 4, 4);
    column->setSpacing(0);
    column->addWidget(button, 0, Qt::AlignHCenter);
    column->addWidget(centred(hintLabel(example.purpose)), 1);
    card->setFixedWidth(button->sizeHint().width() + 16);
    return card;
}

void WelcomePage::addRecentFiles(QVBoxLayout& layout)
{
    constexpr int maxShown = 5;
    QStringList files = recentFiles();
    std::ranges::stable_partition(files, [](const QString& file) { return isProjectName(toPath(file)); });
    if (!files.isEmpty()) {
        layout.addWidget(centred(headingLabel(tr("Recent"))));
    }
    auto* list = new QVBoxLayout;
    list->setSpacing(0);
    for (const QString& file : files.mid(0, maxShown)) {
        const QFileInfo info(file);
        auto* button = new QToolButton;
        button->setObjectName("recent:" + file);
        const QString text =
            tr("%1  —  %2").arg(info.fileName(), fontMetrics().elidedText(info.path(), Qt::ElideLeft, 260));
        button->setText(fontMetrics().elidedText(text, Qt::ElideMiddle, 520).replace('&', "&&"));
        button->setToolTip(plainToolTip(file));
        button->setAutoRaise(true);
        button->setCursor(Qt::PointingHandCursor);
        connect(button, &QToolButton::clicked, this, [this, file] { Q_EMIT fileChosen(file); });
        list->addWidget(button, 0, Qt::AlignHCenter);
    }
    layout.addLayout(list);
}

void WelcomePage::resizeEvent(QResizeEvent* event)
{
    const int count = static_cast<int>(cards_.size());
    const int fitting =
        std::clamp((width() - 40) / (cards_.front()->maximumWidth() + grid_->horizontalSpacing()), 1, count);
    const int rows = (count + fitting - 1) / fitting;
    const int columns = (count + rows - 1) / rows;
    for (int index = 0; index < count; ++index) {
        grid_->removeWidget(cards_[index]);
        grid_->addWidget(cards_[index], index / columns, index % columns);
    }
    QScrollArea::resizeEvent(event);
}

void WelcomePage::showEvent(QShowEvent* /*event*/)
{
    thumbnails_.replace([this, ratio = devicePixelRatioF()](const Job& job) {
        for (const Example& example : allExamples()) {
            QImage image = example.thumbnail(cardPicture * ratio, job.cancel);
            image.setDevicePixelRatio(ratio);
            job.post([this, name = example.name, image] {
                findChild<QToolButton*>(name)->setIcon(QPixmap::fromImage(image));
            });
        }
    });
}

void WelcomePage::hideEvent(QHideEvent* /*event*/)
{
    thumbnails_.cancel();
}

} // namespace swarmseg
