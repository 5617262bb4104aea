#pragma once

#include "ui/document/document.h"
#include "ui/document/photo_navigator.h"
#include "ui/pages/examples.h"

#include <QString>
#include <QWidget>

class QAction;
class QMenu;
class QMimeData;

namespace swarmseg {

/// Every way of getting photos or a project in: the dialogs, recent files, examples, pasting and dropping.
class OpenCommands : public QObject {
    Q_OBJECT

public:
    /// `whenSafe` calls what it is given once nothing would be lost by it.
    using Guard = std::function<void(const std::function<void()>&)>;
    OpenCommands(Document& document, PhotoNavigator& navigator, Guard whenSafe, QWidget* window);

    QAction* openAction() const { return open_; }
    QAction* addPhotosAction() const { return addPhotos_; }
    QAction* addFolderAction() const { return addFolder_; }
    QAction* pasteAction() const { return paste_; }
    void addTo(QMenu& menu);

    void open(const QString& file);
    void openExample(const Example& example);
    /// Whatever is dropped on it joins the project, even a single photo.
    void addWhatIsDroppedOn(QWidget* widget) { adder_ = widget; }

Q_SIGNALS:
    void exampleOpened(const swarmseg::Example& example);

protected:
    bool eventFilter(QObject* window, QEvent* event) override;

private:
    void take(const QMimeData& data, bool adds);
    /// To the project if that is one of the user's photos; else they begin a new one.
    void add(const QStringList& places);

    void listRecent(QMenu& menu);

    Document& document_;
    PhotoNavigator& navigator_;
    Guard whenSafe_;
    QWidget* adder_ = nullptr;
    std::optional<Example> example_; ///< The one that is being opened.
    QAction* open_;
    QAction* openFolder_;
    QAction* addPhotos_;
    QAction* addFolder_;
    QAction* paste_;
};

} // namespace swarmseg
