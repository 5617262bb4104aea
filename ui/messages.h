#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QMainWindow;

namespace swarmseg {

class Banner;
class BannerOverlay;

/// All that the window tells the user: failures, notices and questions in banners, and successes in the
/// status line. A failure stays until something succeeds.
class Messages : public QObject {
    Q_OBJECT

public:
    Messages(Document& document, QMainWindow& window);

    void floatOver(QWidget* widget);

    void showFailure(const QString& text);
    void showSuccess(const QString& text);
    /// It stays until it is dismissed, or the project changes.
    void showNotice(const QString& text);
    void ask(const QString& text, const QString& answer, const std::function<void()>& then);
    void clear();
    /// Takes back a notice, but no failure or question.
    void clearNotice();

private:
    void showNoticeOfRun();

    Document& document_;
    QMainWindow& window_;
    Banner* banner_; ///< For a failure, or the notice of the selected run.
    Banner* note_;
    Banner* question_;
    BannerOverlay* overlay_;
    QString noticeOfRun_;
};

} // namespace swarmseg
