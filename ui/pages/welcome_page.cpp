#include "ui/pages/welcome_page.h"

#include "core/formats/images/photo_reader.h"
#include "core/formats/images/pictures.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QCoreApplication>
#include <QDir>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

namespace swarmseg {
namespace {

constexpr QSize thumbnailSize(138, 96);

/// Cropped to fill `size`.
QImage thumbnailOf(const QString& file, QSize size, const std::stop_token& cancel)
{
    const auto photo = std::make_shared<Photo>(readPhoto(toPath(file), cancel));
    const double scale = std::max(1.0 * size.width() / photo->width(), 1.0 * size.height() / photo->height());
    return toImage({photo},
                   {(photo->width() - size.width() / scale) / 2,
                    (photo->height() - size.height() / scale) / 2, scale, size.width(), size.height()});
}

} // namespace

QStringList sampleFiles()
{
    QStringList files;
    for (const char* place : {"/../share/swarmseg/sample_images", "/sample_images"}) {
        const QDir folder(QCoreApplication::applicationDirPath() + place);
        for (const QFileInfo& file : folder.entryInfoList({"*.jpg", "*.png"}, QDir::Files, QDir::Name)) {
            files.append(file.absoluteFilePath());
        }
    }
    return files;
}

QString sampleTitle(const QString& file)
{
    const QString words = QFileInfo(file).baseName().replace('_', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

WelcomePage::WelcomePage(QAction* open, QWidget* parent) : QWidget(parent)
{
    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap(88));
    auto* button = new QPushButton(open->icon(), tr("Open a photo…"));
    button->setMinimumSize(button->sizeHint() + QSize(40, 12));
    connect(button, &QPushButton::clicked, open, &QAction::trigger);
    const auto hint = [](const QString& text) {
        QLabel* label = hintLabel(text);
        label->setWordWrap(false);
        return label;
    };

    auto* samples = new QHBoxLayout;
    samples->addStretch();
    for (const QString& file : sampleFiles()) {
        auto* sample = new QToolButton;
        sample->setObjectName(file);
        sample->setText(sampleTitle(file));
        sample->setIcon(swatch(Qt::transparent));
        sample->setIconSize(thumbnailSize);
        sample->setAutoRaise(true);
        sample->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        connect(sample, &QToolButton::clicked, this, [this, file] { Q_EMIT sampleChosen(file); });
        samples->addWidget(sample);
    }
    samples->addStretch();

    auto* layout = new QVBoxLayout(this);
    const auto add = [&](QWidget* widget, int spaceAfter) {
        layout->addWidget(widget, 0, Qt::AlignHCenter);
        layout->addSpacing(spaceAfter);
    };
    layout->addStretch(2);
    add(logo, 6);
    add(headingLabel(tr("Sort a photo's pixels into classes"), 1.8), 0);
    add(hint(tr("Drop a photo here or paste one, and it is segmented at once. A CSV table or a project works "
                "too.")),
        14);
    add(button, 36);
    add(hint(tr("Or try a sample")), 0);
    layout->addLayout(samples);
    layout->addStretch(3);
}

void WelcomePage::showEvent(QShowEvent* /*event*/)
{
    if (std::exchange(thumbnailsAsked_, true)) {
        return;
    }
    thumbnails_.add([this, files = sampleFiles(), ratio = devicePixelRatioF()](const Job& job) {
        for (const QString& file : files) {
            QImage image = thumbnailOf(file, thumbnailSize * ratio, job.cancel);
            image.setDevicePixelRatio(ratio);
            job.post([this, file, image] {
                if (auto* button = findChild<QToolButton*>(file)) {
                    button->setIcon(QPixmap::fromImage(image));
                }
            });
        }
    });
}

} // namespace swarmseg
