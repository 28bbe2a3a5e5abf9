const request = new XMLHttpRequest();
request.onload = () => console.log(JSON.parse(request.responseText).answer);
request.onloadend = () => console.log('end');
request.open('GET', 'parts/data.json');
request.send();
