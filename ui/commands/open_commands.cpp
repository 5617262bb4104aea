#include "ui/commands/open_commands.h"

#include "ui/pages/welcome_page.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text.h"

#include <QClipboard>
#include <QDropEvent>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QSettings>

namespace swarmseg {
namespace {

QString localFileIn(const QMimeData& data)
{
    return data.urls().value(0).toLocalFile();
}

} // namespace

OpenCommands::OpenCommands(Document& document, Guard whenSafe, QWidget* window)
    : QObject(window),
      document_(document),
      whenSafe_(std::move(whenSafe)),
      open_(makeAction(this, "open", Icon::Yes, tr("&Open…"), QKeySequence::Open,
                       [this, window] {
                           askToOpen(window, tr("Open"), {openFilter()},
                                     [this](const QString& file) { open(file); });
                       })),
      paste_(makeAction(this, "paste", Icon::No, tr("&Paste Photo"), QKeySequence::Paste, [this] {
          if (const QMimeData* data = QGuiApplication::clipboard()->mimeData()) {
              take(*data);
          }
      }))
{
    explained(open_, tr("Open a photo, a CSV table or a project"));
    window->setAcceptDrops(true);
    window->installEventFilter(this);
    connect(&document_, &Document::opened, this, [this] {
        remember(
            toQString(document_.origin().file.empty() ? document_.input()->file() : document_.origin().file));
    });
}

void OpenCommands::addTo(QMenu& menu)
{
    menu.addAction(open_);
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    recent->setObjectName("recent");
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    QMenu* samples = menu.addMenu(tr("Open Sa&mple"));
    for (const QString& file : sampleFiles()) {
        samples->addAction(sampleTitle(file), this, [this, file] { open(file); });
    }
}

void OpenCommands::open(const QString& file)
{
    whenSafe_([this, file] { document_.open(toPath(file)); });
}

bool OpenCommands::eventFilter(QObject* /*window*/, QEvent* event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop) {
        return false;
    }
    auto* drop = static_cast<QDropEvent*>(event);
    const QMimeData& data = *drop->mimeData();
    drop->setDropAction(Qt::CopyAction); // After a move, the file manager would delete the photo.
    drop->setAccepted(!localFileIn(data).isEmpty() || data.hasImage());
    if (event->type() == QEvent::Drop) {
        take(data);
    }
    return true;
}

void OpenCommands::take(const QMimeData& data)
{
    if (const QString file = localFileIn(data); !file.isEmpty()) {
        open(file);
    } else if (const auto image = data.imageData().value<QImage>(); !image.isNull()) {
        whenSafe_([this, image] { document_.open(image); });
    } else if (QFileInfo(data.text().trimmed()).isFile()) {
        open(data.text().trimmed());
    } else {
        Q_EMIT document_.failed(tr("There is no picture or file to paste."));
    }
}

void OpenCommands::remember(const QString& file)
{
    if (file.isEmpty()) {
        return;
    }
    QStringList recent = QSettings().value("recent").toStringList();
    recent.prepend(QFileInfo(file).absoluteFilePath());
    recent.removeDuplicates();
    QSettings().setValue("recent", recent.mid(0, 10));
}

void OpenCommands::listRecent(QMenu& menu)
{
    menu.clear();
    for (const QString& file : QSettings().value("recent").toStringList()) {
        menu.addAction(QString(file).replace('&', "&&"), this, [this, file] { open(file); });
    }
    menu.setEnabled(!menu.isEmpty());
}

} // namespace swarmseg
