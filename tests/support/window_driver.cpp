#include "tests/support/window_driver.h"

#include "tests/support/fixtures.h"

#include "ui/dialogs/export_dialog.h"
#include "ui/widgets/banner.h"

#include <QAction>
#include <QApplication>
#include <QChar>
#include <QComboBox>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QEvent>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QLocale>
#include <QMimeData>
#include <QMouseEvent>
#include <QPointer>
#include <QSettings>
#include <QTabBar>
#include <QTest>
#include <QTimer>
#include <QToolButton>
#include <QUrl>

namespace swarmseg::test {

bool waitUntil(const std::function<bool()>& condition)
{
    const QDeadlineTimer deadline(400'000);
    QTimer wake;
    wake.start(1);
    while (!condition() && !deadline.hasExpired()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    return condition();
}

WindowDriver::WindowDriver()
{
    QCoreApplication::setOrganizationName("swarmseg-tests");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratch("preferences"));
    qputenv("XDG_DATA_HOME", scratch("data").toUtf8());
    qputenv("XDG_CONFIG_HOME", scratch("config").toUtf8());
    QDir(scratch("config")).mkpath(".");
    writeAll(scratch("config/user-dirs.dirs"),
             "XDG_DOCUMENTS_DIR=\"" + scratch("documents").toUtf8() + "\"\n");
    QLocale::setDefault(QLocale::c());
    start();
}

void WindowDriver::restart()
{
    if (!window_->close()) {
        answer(QMessageBox::Discard);
    }
    start();
}

void WindowDriver::crash()
{
    window_.reset();
    start();
}

void WindowDriver::answer(QMessageBox::StandardButton button)
{
    press(find<QMessageBox>().button(button));
}

void WindowDriver::answer(const QString& button)
{
    press(find<QMessageBox>().findChild<QAbstractButton*>(button));
}

void WindowDriver::press(QAbstractButton* button)
{
    const QPointer question = &find<QMessageBox>();
    QTest::mouseClick(button, Qt::LeftButton);
    waitUntil([&] { return question.isNull(); });
    window_->activateWindow();
}

void WindowDriver::drag(QPointF from, QPointF to)
{
    QTest::mousePress(&canvas(0), Qt::LeftButton, {}, at(from.x(), from.y()));
    QTest::mouseMove(&canvas(0), at(to.x(), to.y()));
    QTest::mouseRelease(&canvas(0), Qt::LeftButton, {}, at(to.x(), to.y()));
}

void WindowDriver::drop(const QStringList& files)
{
    QList<QUrl> urls;
    std::ranges::transform(files, std::back_inserter(urls), &QUrl::fromLocalFile);
    QMimeData dropped;
    dropped.setUrls(urls);
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QDropEvent release({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QApplication::sendEvent(window_.get(), &enter);
    QApplication::sendEvent(window_.get(), &release);
}

void WindowDriver::start()
{
    window_ = std::make_unique<MainWindow>();
    window_->resize(1366, 720);
    window_->show();
    window_->offerRecovery();
    if (window_->findChild<QMessageBox*>() != nullptr) {
        return;
    }
    window_->activateWindow();
    if (!QTest::qWaitForWindowActive(window_.get())) {
        qFatal("The window did not appear");
    }
}

QString WindowDriver::banner()
{
    return find<Banner>("banner").text();
}

void WindowDriver::choose(const QString& action)
{
    auto& found = find<QAction>(action);
    const QList<QObject*> users = found.associatedObjects();
    const auto button = std::ranges::find_if(users, [](QObject* user) {
        return qobject_cast<QToolButton*>(user) != nullptr && qobject_cast<QToolButton*>(user)->isVisible();
    });
    button != users.end() ? QTest::mouseClick(qobject_cast<QToolButton*>(*button), Qt::LeftButton)
                          : found.trigger();
    if (const QPointer dialog = window_->findChild<ExportDialog*>()) {
        QTest::keyClick(dialog, Qt::Key_Enter);
        waitUntil([&] { return dialog.isNull(); });
    }
}

void WindowDriver::type(const QString& field, const QString& text)
{
    auto& widget = find<QWidget>(field);
    QTest::keySequence(&widget, QKeySequence::SelectAll);
    QTest::keyClicks(&widget, text);
    QTest::keyClick(&widget, Qt::Key_Enter);
}

void WindowDriver::pick(const QString& box, const QString& entry)
{
    auto& combo = find<QComboBox>(box);
    const int wanted = combo.findText(entry);
    for (int step = 0; step < combo.count() && combo.currentIndex() != wanted; ++step) {
        QTest::keyClick(&combo, combo.currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
    }
}

void WindowDriver::click(const QString& button)
{
    QTest::keyClick(&find<QAbstractButton>(button), Qt::Key_Space);
}

void WindowDriver::showPage(int tab)
{
    auto& tabs = find<QTabBar>("pages");
    QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
}

void WindowDriver::clickPhoto(int x, int y, Qt::KeyboardModifiers keys)
{
    QTest::mouseClick(&canvas(0), Qt::LeftButton, keys, at(x, y));
}

void WindowDriver::hover(QPoint position, Qt::KeyboardModifiers keys)
{
    QMouseEvent move(QEvent::MouseMove, position, canvas(0).mapToGlobal(position), Qt::NoButton, Qt::NoButton,
                     keys);
    QCoreApplication::sendEvent(&canvas(0), &move);
    settle();
}

void WindowDriver::answerTextDialog(const QString& text)
{
    const QPointer dialog = &find<QInputDialog>();
    dialog->setTextValue(text);
    QTest::keyClick(dialog, Qt::Key_Enter);
    waitUntil([&] { return dialog.isNull(); });
    window_->activateWindow();
    waitUntil([&] { return window_->isActiveWindow(); });
}

void WindowDriver::answerFileDialog(const QString& file)
{
    const QPointer dialog = &find<QFileDialog>();
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    dialog->activateWindow();
    name->setFocus();
    waitUntil([&] { return name->hasFocus(); });
    name->selectAll();
    for (const QChar letter : file) {
        QTest::sendKeyEvent(QTest::Click, name, Qt::Key_unknown, QString(letter), {});
    }
    QTest::keyClick(name, Qt::Key_Enter);
    waitUntil([&] { return dialog.isNull(); });
    window_->activateWindow();
}

bool WindowDriver::settle()
{
    return waitUntil([&] { return !window_->busy() && (!panes().isVisible() || panes().isCurrent()); });
}

bool WindowDriver::open(const QString& file)
{
    window_->open(file);
    return settle();
}

} // namespace swarmseg::test
