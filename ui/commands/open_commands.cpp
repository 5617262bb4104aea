#include "ui/commands/open_commands.h"

#include "core/workflows/project/project_photos.h"
#include "ui/document/preferences.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text.h"

#include <QClipboard>
#include <QDropEvent>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QUrl>

namespace swarmseg {
namespace {

QStringList localFilesIn(const QMimeData& data)
{
    QStringList files;
    std::ranges::transform(data.urls(), std::back_inserter(files), &QUrl::toLocalFile);
    files.removeAll("");
    return files;
}

} // namespace

OpenCommands::OpenCommands(Document& document, PhotoNavigator& navigator, Guard whenSafe, QWidget* window)
    : QObject(window),
      document_(document),
      navigator_(navigator),
      whenSafe_(std::move(whenSafe)),
      open_(makeAction(this, "open", Icon::Yes, tr("&Open…"), QKeySequence::Open,
                       [this, window] {
                           askToOpen(window, tr("Open"), {openFilter()},
                                     [this](const QString& file) { open(file); });
                       })),
      openFolder_(makeAction(this, "open-folder", Icon::No, tr("Open a Fo&lder…"), {},
                             [this, window] {
                                 askForFolder(window, tr("A folder of photos"),
                                              [this](const QString& folder) { open(folder); });
                             })),
      addPhotos_(makeAction(this, "add-photos", Icon::No, tr("Add P&hotos…"), tr("Ctrl+Shift+A"),
                            [this, window] {
                                askToOpenSeveral(window, tr("Add photos to the project"), {dataFilter()},
                                                 [this](const QStringList& files) { add(files); });
                            })),
      addFolder_(makeAction(this, "add-folder", Icon::No, tr("Add a Fol&der…"), {},
                            [this, window] {
                                askForFolder(window, tr("A folder of photos"),
                                             [this](const QString& folder) { add({folder}); });
                            })),
      paste_(makeAction(this, "paste", Icon::No, tr("&Paste Photo"), QKeySequence::Paste, [this] {
          if (const QMimeData* data = QGuiApplication::clipboard()->mimeData()) {
              take(*data, false);
          }
      }))
{
    explained(open_, tr("Open a photo, a CSV table or a project"));
    window->setAcceptDrops(true);
    window->installEventFilter(this);
    connect(&document_, &Document::opened, this, [this] {
        const Path file =
            document_.origin().file.empty() ? document_.input()->file() : document_.origin().file;
        if (const auto example = std::exchange(example_, std::nullopt);
            example && file.filename() == toPath(example->sample)) {
            Q_EMIT exampleOpened(*example);
        } else {
            addRecentFile(toQString(file));
        }
    });
}

void OpenCommands::addTo(QMenu& menu)
{
    menu.addActions({open_, openFolder_});
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    recent->setObjectName("recent");
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    QMenu* samples = menu.addMenu(tr("Open Sa&mple"));
    for (const QString& file : sampleFiles()) {
        samples->addAction(sampleTitle(file), this, [this, file] { open(file); });
    }
    QMenu* examples = menu.addMenu(tr("Open E&xample"));
    for (const Example& example : allExamples()) {
        examples->addAction(example.title, this, [this, example] { openExample(example); });
    }
    menu.addSeparator();
    menu.addActions({addPhotos_, addFolder_});
}

void OpenCommands::open(const QString& file)
{
    whenSafe_([this, file] { document_.open(toPath(file)); });
}

void OpenCommands::openExample(const Example& example)
{
    whenSafe_([this, example] {
        example_ = example;
        document_.openNew(std::bind_front(&Example::project, example));
    });
}

void OpenCommands::add(const QStringList& places)
{
    std::vector<Path> paths;
    std::ranges::transform(places, std::back_inserter(paths), toPath);
    if (const Project& project = document_.project();
        photoCount(project) > 1 || (photoCount(project) == 1 && !isSample(fileOf(project.subject)))) {
        navigator_.add(paths);
    } else {
        whenSafe_([this, paths] { document_.open(paths); });
    }
}

bool OpenCommands::eventFilter(QObject* window, QEvent* event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop) {
        return false;
    }
    auto* drop = static_cast<QDropEvent*>(event);
    const QMimeData& data = *drop->mimeData();
    drop->setDropAction(Qt::CopyAction); // After a move, the file manager would delete the photo.
    drop->setAccepted(!localFilesIn(data).isEmpty() || data.hasImage());
    if (event->type() == QEvent::Drop) {
        const QPoint place = drop->position().toPoint();
        take(data, adder_ != nullptr && adder_->isVisible() &&
                       adder_->rect().contains(adder_->mapFrom(static_cast<QWidget*>(window), place)));
    }
    return true;
}

void OpenCommands::take(const QMimeData& data, bool adds)
{
    if (const QStringList files = localFilesIn(data); !files.isEmpty()) {
        adds || files.size() > 1 || QFileInfo(files.front()).isDir() ? add(files) : open(files.front());
    } else if (const auto image = data.imageData().value<QImage>(); !image.isNull()) {
        whenSafe_([this, image] { document_.open(image); });
    } else if (QFileInfo(data.text().trimmed()).isFile()) {
        open(data.text().trimmed());
    } else {
        Q_EMIT document_.failed(tr("There is no picture or file to paste."));
    }
}

void OpenCommands::listRecent(QMenu& menu)
{
    menu.clear();
    for (const QString& file : recentFiles()) {
        menu.addAction(QString(file).replace('&', "&&"), this, [this, file] { open(file); });
    }
    menu.setEnabled(!menu.isEmpty());
}

} // namespace swarmseg
