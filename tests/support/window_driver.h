#pragma once

#include "ui/canvas/pane_grid.h"
#include "ui/main_window.h"

#include <QAbstractButton>
#include <QMessageBox>
#include <QPointF>
#include <QString>
#include <QTemporaryDir>

namespace swarmseg::test {

/// The real window on a small screen, with preferences of its own, used as a person would.
class WindowDriver {
public:
    WindowDriver();

    MainWindow& window() { return *window_; }
    RunList& runs() { return window_->document().runs(); }
    const Contender& contender(std::size_t index) { return runs().comparison().contenders.at(index); }
    PaneGrid& panes() { return find<PaneGrid>(); }
    Canvas& canvas(std::size_t index) { return panes().shownPanes().at(index)->canvas(); }
    QString banner();
    /// A path in a scratch folder.
    QString scratch(const QString& name) const { return folder_.filePath(name); }

    template <typename T>
    T& find(const QString& name = {})
    {
        T* found = window_->findChild<T*>(name);
        if (found == nullptr) {
            qFatal("The window has no %s \"%s\"", T::staticMetaObject.className(), qPrintable(name));
        }
        return *found;
    }

    /// Clicks an action's button, if one shows; else takes it from its menu. An export is then confirmed in
    /// its dialog, which leads to the dialog for the file.
    void choose(const QString& action);
    /// Replaces the number in a field by typing.
    void type(const QString& field, const QString& text);
    /// Steps a combo box to an entry with the arrow keys.
    void pick(const QString& box, const QString& entry);
    void click(const QString& button);
    void showPage(int tab);
    /// Where a place in the photo lies in the first pane.
    QPoint at(double x, double y) { return canvas(0).toWidget().map(QPointF(x, y)).toPoint(); }
    void clickPhoto(int x, int y, Qt::KeyboardModifiers keys = {});
    /// Rests the mouse there on the first pane.
    void hover(QPoint position, Qt::KeyboardModifiers keys = {});
    void answerTextDialog(const QString& text);
    /// Types the path, letter by letter.
    void answerFileDialog(const QString& file);

    /// Waits until nothing is under way and every pane shows what it should.
    bool settle();
    bool open(const QString& file);
    /// Presses a button of the message box that is open.
    void answer(QMessageBox::StandardButton button);
    void answer(const QString& button);
    void drag(QPointF from, QPointF to);
    /// On the window, as from a file manager.
    void drop(const QStringList& files);
    const Project& project() { return window_->document().project(); }
    /// Ends the window without closing it, as a crash would, and starts another.
    void crash();

    /// Closes the window, giving up what is unsaved, and starts another, as after a restart.
    void restart();

private:
    void start();
    void press(QAbstractButton* button);

    QTemporaryDir folder_;
    std::unique_ptr<MainWindow> window_;
};

/// Like `QTest::qWaitFor`, but it returns as soon as the condition holds.
bool waitUntil(const std::function<bool()>& condition);

} // namespace swarmseg::test
