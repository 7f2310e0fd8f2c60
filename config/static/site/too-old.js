// A browser too old for the other scripts runs this one alone, which is therefore ES5. It gets the pages as they are
// without JavaScript, reloaded when there is news.
(function () {
  // Syntax cannot be tried without eval. These two came with Safari 15 and Chrome 104.
  if (window.CSS && CSS.supports("aspect-ratio", "1") && CSS.supports("rotate", "1deg")) return;

  // Some scripts would parse and others not: a policy stops all those that follow, htmx included.
  var policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = "script-src 'none'";
  document.head.appendChild(policy);

  var POLL_SECONDS = 3;
  var AFTER_A_TOUCH = 4;
  var AFTER_A_CHOICE = 60;
  var busyUntil = 0;

  function each(selector, act) {
    return Array.prototype.map.call(document.querySelectorAll(selector), act);
  }

  function waitAfter(type, seconds) {
    document.addEventListener(type, function () {
      busyUntil = Math.max(busyUntil, Date.now() + 1000 * seconds);
    });
  }

  function holdsTyping(field) {
    if (field.readOnly || !/^(text|textarea|number|email|password|search|date|time|file)$/.test(field.type))
      return false;
    return field === document.activeElement || field.value !== field.defaultValue;
  }

  // A refused form shows what was typed as if it were stored.
  function isBusy() {
    var typing = each("input, textarea", holdsTyping).indexOf(true) >= 0;
    return typing || Date.now() < busyUntil || document.querySelector(".errorlist");
  }

  function follow(poller) {
    var request = new XMLHttpRequest();
    request.open("GET", poller.getAttribute("data-url"));
    request.setRequestHeader("HX-Request", "true");
    request.timeout = 15000;
    request.onloadend = function () {
      var answered = request.status > 0 && request.status < 500 && request.status !== 429;
      var offline = document.getElementById("offline");
      if (offline) offline.hidden = answered;
      if (answered && request.status !== 204 && !isBusy()) window.location.reload();
      else follow(poller);
    };
    var seconds = Math.max(POLL_SECONDS, Number(poller.getAttribute("data-seconds")));
    setTimeout(request.send.bind(request), 1000 * seconds);
  }

  waitAfter("touchstart", AFTER_A_TOUCH);
  waitAfter("mousedown", AFTER_A_TOUCH);
  waitAfter("change", AFTER_A_CHOICE);
  waitAfter("submit", AFTER_A_CHOICE);
  document.addEventListener("DOMContentLoaded", function () {
    each("body noscript", function (part) {
      part.outerHTML = part.textContent;
    });
    each("#poller", follow);
  });
})();
